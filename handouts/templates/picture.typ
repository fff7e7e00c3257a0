// One picture, on a page of its own size.

#let data = json("data.json")

#set document(date: none)
#set page(width: auto, height: auto, margin: 4pt)

#image(bytes(data.svg), format: "svg", width: data.width * 1pt)
