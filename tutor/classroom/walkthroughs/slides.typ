// The slides of slides.py. They arrive as data, so no name is ever read as markup.
#let data = json(bytes(sys.inputs.data))
#let faint = rgb(data.colours.faint)
#let highlight = rgb(data.colours.current)
#let monospaced = "DejaVu Sans Mono"
#set document(title: data.title)
#set text(font: data.fonts, lang: "en", hyphenate: false, size: 16pt)
#set par(leading: 0.5em, spacing: 0.8em)
#set page(width: data.size.width * 1pt, height: data.size.height * 1pt, margin: 0pt)

#let words(runs) = for (part, colour) in runs {
  if colour == none { part } else { text(fill: rgb(colour), part) }
}

#let at(area, body) = place(dx: area.x * 1pt, dy: area.y * 1pt, block(
  width: area.width * 1pt, height: area.height * 1pt, body,
))

// Sets a text in the largest type, up to `size`, at which it fits its area.
#let fitted(area, size, body) = at(area, context {
  let size = size
  while size > 5pt and measure(text(size, body), width: area.width * 1pt).height > area.height * 1pt {
    size *= 0.92
  }
  text(size, body)
})

#let top-row(section, progress) = {
  let area = (x: 36, y: 22, width: 700, height: 30)
  fitted(area, 22pt, [#strong(section.title) #h(0.6em) #text(0.62em, faint, section.search)])
  at((x: 664, y: 26, width: 260, height: 24), align(right, text(14pt, faint, progress)))
  place(dx: 36pt, dy: 54pt, line(length: 888pt, stroke: 0.6pt + luma(190)))
}

#let side-table(it) = block(text(0.7em, {
  block(below: 0.4em, text(faint, it.caption))
  table(
    // A last column that has no name holds sentences.
    align: (column, _) => if column > 0 and column + 1 == it.columns.len() and it.columns.last() == "" { left } else { right },
    columns: it.columns.len(), stroke: none, inset: (x: 0.4em, y: 0.25em),
    fill: (_, row) => if it.current != none and row == it.current + 1 { highlight },
    ..it.columns.map(strong), ..it.rows.flatten(),
  )
}))

#let working(it) = {
  let lines = it.old_lines.map(runs => text(faint, words(runs)))
  lines += it.new_lines.map(runs => strong(words(runs)))
  if lines != () { par(lines.join(linebreak())) }
}

#let code(it) = if it.code != "" {
  block(fill: luma(240), inset: 0.4em, radius: 3pt, text(0.72em, font: monospaced, it.code))
}

#let sentence(it) = for runs in it.paragraphs { par(words(runs)) }

#let explanation(areas, it) = {
  let has_working = it.old_lines != () or it.new_lines != () or it.code != ""
  if areas.working == none {
    fitted(areas.sentence, 24pt, {
      text(0.9em, working(it))
      sentence(it)
      code(it)
      if it.table != none { side-table(it.table) }
    })
    return
  }
  let area = areas.sentence
  if has_working {
    fitted(areas.working, 22pt, { working(it); code(it) })
  } else {
    area += (x: areas.working.x, width: area.x + area.width - areas.working.x)
  }
  if it.table != none {
    area.width -= 220
    fitted(area + (x: area.x + area.width + 10, width: 210), 20pt, side-table(it.table))
  }
  fitted(area, 24pt, sentence(it))
}

#let worked-answer(section, passages) = page(
  margin: (x: 36pt, top: 70pt, bottom: 24pt),
  background: place(top + left, top-row(section, "The worked answer")),
  for passage in passages {
    block(breakable: passage.lines.len() > 12, above: 1.3em, {
      set text(size: 17pt)
      set text(font: monospaced, size: 14pt) if passage.is_aligned
      // A long line goes on further in, so that a table's first column stays clear.
      set par(hanging-indent: if passage.is_aligned { 5em } else { 1em })
      for runs in passage.lines {
        block(above: 0.55em, below: 0pt, par(words(runs)))
      }
    })
  },
)

#for section in data.sections {
  for it in section.pages {
    page({
      at(section.areas.tree, image(bytes(it.svg), format: "svg", width: 100%))
      if data.with_text {
        top-row(section, it.progress)
        explanation(section.areas, it)
        place(bottom + right, dx: -14pt, dy: -8pt, text(9pt, faint, str(it.number)))
      }
    })
    if data.with_text and it.answer != () { worked-answer(section, it.answer) }
  }
}
