// The pages of pages.py. They arrive as data, so no name is ever read as markup.
#let data = json(bytes(sys.inputs.data))
#let pen = rgb("#1746a2")
#set document(title: data.title)
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", hyphenate: false)
#set par(spacing: 0.85em)
#show raw: set text(size: 8.5pt)

#let row(left, marks) = grid(columns: (1fr, auto), column-gutter: 1.5em, align: bottom, left, marks)
#let rule(answer) = box(
  width: 100%, inset: (bottom: 2.5pt, left: 4pt), stroke: (bottom: 0.5pt + luma(90)),
  text(fill: pen, weight: "bold", spacing: 180%, answer + "\u{200b}"),
)
#let answer-line(line) = block(inset: (left: 1.8em), above: 1.25em, {
  let is-below = line.prompt == "" or line.is_long
  let cells = (pad(bottom: 2.5pt, raw(line.label + " =")), rule(line.answer))
  if is-below and line.prompt != "" { block(below: 1.25em, line.prompt) }
  grid(
    columns: if is-below { (auto, 1fr) } else { (1fr, auto, 42mm) },
    column-gutter: 0.5em, align: bottom,
    ..if is-below { cells } else { (pad(bottom: 2.5pt, line.prompt), ..cells) },
  )
})

#let question(it) = {
  row(text(size: 12pt, weight: "bold", it.heading), "[" + it.marks + "]")
  for words in it.text { par(words) }
  if "svg" in it {
    par(emph(it.rules))
    align(center, image(bytes(it.svg), format: "svg", width: it.share * 100%))
  } else if it.box > 0 {
    rect(width: 100%, height: it.box * 1mm, stroke: 0.5pt + luma(90))
  }
  for part in it.parts {
    block(above: 1.1em, sticky: part.lines != (), row(
      grid(columns: (1.8em, 1fr), align: top, part.letter, part.wording), "[" + part.marks + "]",
    ))
    for line in part.lines { answer-line(line) }
  }
}

#set page(paper: data.paper, margin: (x: 18mm, top: 17mm, bottom: 20mm))
#for (number, sheet) in data.pages.enumerate() {
  set page(footer: context text(size: 8.5pt, fill: luma(70), row(
    (sheet.name, sheet.student).filter(each => each != "").join(" · "),
    "page " + counter(page).display(),
  )))
  counter(page).update(1)
  if sheet.course != "" { block(below: 0.7em, smallcaps(sheet.course)) }
  row(text(size: 17pt, weight: "bold", sheet.title), sheet.marks)
  block(width: 100%, inset: (y: 8pt), stroke: (y: 0.6pt), grid(
    columns: (2fr, 1fr), [Name: #strong(sheet.name)], [ID: #strong(sheet.student)],
  ))
  for words in sheet.instructions { par(words) }
  let end = label("end-" + str(number))
  for (place, it) in sheet.questions.enumerate(start: 1) {
    // A question is kept on one page, unless it is too tall for any.
    layout(room => block(
      width: 100%, inset: (top: 0.8em),
      breakable: measure(question(it), width: room.width).height > 0.86 * room.height,
      question(it) + if place == sheet.questions.len() [#metadata(none)#end],
    ))
  }
  // On both sides of the paper, no sheet may begin on the back of another.
  context if number + 1 < data.pages.len() and counter(page).at(end).first() > 1 {
    pagebreak(to: "odd", weak: true)
  }
}
