"""What the kinds about game trees share: settings, problems, narration and hints."""
