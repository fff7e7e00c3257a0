// A 16:9 page for each step. The picture and the words have fixed places, so nothing jumps.

#let slides = json("data.json")

#set document(date: none)
#set page(width: 960pt, height: 540pt, margin: (x: 36pt, y: 20pt))
#set block(spacing: 0pt)

// A long sentence is set smaller, until it fits.
#let fitted(words) = layout(room => {
  let fits(size) = measure(text(size, words), width: room.width).height <= room.height
  text(((26pt, 22pt, 18pt, 14pt).filter(fits) + (10pt,)).first(), words)
})

#for slide in slides {
  page({
    block(height: 24pt, text(16pt, fill: rgb("#4a4a4a"), slide.caption))
    block(height: 396pt, below: 14pt, image(
      bytes(slide.svg), format: "svg", width: 100%, height: 100%, fit: "contain", alt: slide.sentence,
    ))
    block(width: 100%, height: 66pt, align(center, fitted(slide.sentence)))
  })
}
