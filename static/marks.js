// From a frame's marks to the columns of a Bokeh data source.

// A group holds columns and single values; spread the single values over its rows.
function rowsOf(groups) {
  return groups.flatMap((group) => {
    const columns = Object.entries(group)
    return (group.x ?? group.xs).map((_, i) =>
      Object.fromEntries(columns.map(([name, it]) => [name, Array.isArray(it) ? it[i] : it])),
    )
  })
}

const GLIDING = ["x", "y", "x1", "y1", "xs", "ys", "size"]

// Each row, `share` of the way from the earlier row with its id.
function between(earlier, rows, share) {
  const mix = (from, to) => {
    if (!Array.isArray(to)) return from + share * (to - from)
    return from.length === to.length ? to.map((it, i) => mix(from[i], it)) : to
  }
  return rows.map((row) => {
    const from = earlier.get(row.id)
    if (!from) return row
    const moving = GLIDING.filter((name) => name in row).map((name) => [name, mix(from[name], row[name])])
    return { ...row, ...Object.fromEntries(moving) }
  })
}

// `look` gives the screen's scale and the stylesheet's colours.
function columnsOf(rows, names, { unit, marks, colour }) {
  const length = (it) => it * unit
  const convert = {
    colour,
    ring: colour,
    ground: () => colour("card"),
    size: (it) => it * unit * marks,
    width: length,
    dx: length,
    dy: length,
    font: (it) => `${it * unit}px`,
    dash: (it) => (it ? [Math.ceil(it * unit), Math.ceil(0.7 * it * unit)] : []),
  }
  const column = (name) => rows.map((row) => convert[name]?.(row[name]) ?? row[name])
  return Object.fromEntries(names.map((name) => [name, column(name)]))
}

// Paint the rectangles at the screen's own resolution, so that every edge is on its threshold.
function heatColumns([heat], width, height, { colour }) {
  if (!heat) return { image: [], x: [], y: [], dw: [], dh: [] }
  const { x, y } = heat
  const cells = atob(heat.cells)
  const palette = heat.palette.map(([name, opacity]) => {
    const [red, green, blue] = colour(name).match(/\w\w/g).map((hex) => parseInt(hex, 16))
    return new Uint32Array(Uint8Array.of(red, green, blue, Math.round(255 * opacity)).buffer)[0]
  })
  const pixelsOf = (edges, size) => edges.map((it) => Math.round((size * (it - edges[0])) / (edges.at(-1) - edges[0])))
  const [across, up] = [pixelsOf(x, width), pixelsOf(y, height)]
  const pixels = new Uint32Array(width * height)
  const line = new Uint32Array(width)
  for (let row = 0, cell = 0; row < y.length - 1; row++) {
    for (let i = 0; i < x.length - 1; i++) line.fill(palette[cells.charCodeAt(cell++)], across[i], across[i + 1])
    for (let j = up[row]; j < up[row + 1]; j++) pixels.set(line, j * width)
  }
  const { ndarray } = Bokeh.require("core/util/ndarray")
  const image = ndarray(pixels.buffer, { dtype: "uint32", shape: [height, width] })
  return { image: [image], x: [x[0]], y: [y[0]], dw: [x.at(-1) - x[0]], dh: [y.at(-1) - y[0]] }
}
