"""The questions and their controls, which the worksheet and practice share."""
