// One chart on screen: a copy of the Bokeh plot, fed by frames.

const LAYERS = ["areas", "sticks", "lines", "points", "labels"]
const GLIDE_MS = 320
const MOST_GLIDING_ROWS = 1000

class Chart {
  element = document.createElement("div")
  shown = {} // the frame's value behind each layer
  rows = {} // each layer's rows where they are drawn just now
  gliding = new Map()

  // Bokeh builds it a moment later, and only within the page, so it starts off screen, not in a box that may go.
  constructor(plotItem, width, height) {
    this.element.style.cssText = `position:fixed;left:100vw;top:0;width:${width}px;height:${height}px`
    document.body.append(this.element)
    this.ready = Bokeh.embed.embed_item(JSON.parse(plotItem), this.element).then(({ roots: [view] }) => {
      this.view = view
      new ResizeObserver(() => this.drawHeat()).observe(this.element)
    })
  }

  moveInto(box) {
    if (this.element.parentNode === box) return
    this.element.removeAttribute("style")
    box.replaceChildren(this.element)
  }

  model(name) {
    return this.view.model.document.get_model_by_name(name)
  }

  // `part(name)` is the frame's value for the axes or a layer.
  draw(part, look, glide) {
    // Bokeh takes in data over several microtasks and trips if more comes meanwhile, so that waits its turn.
    this.overdue = this.busy && (() => this.draw(part, look, false))
    if (this.busy) return
    this.busy = setTimeout(() => {
      this.busy = null
      this.overdue?.()
    })
    if (look !== this.look) this.shown = {}
    this.look = look
    const changed = (name) => this.shown[name] !== (this.shown[name] = part(name))
    if (changed("axes")) this.drawAxes()
    if (changed("heat")) this.drawHeat(true)
    for (const layer of LAYERS.filter(changed)) {
      const rows = rowsOf(this.shown[layer])
      const earlier = new Map(glide && rows.length <= MOST_GLIDING_ROWS ? this.rows[layer]?.map((it) => [it.id, it]) : [])
      earlier.delete(null)
      earlier.delete(undefined)
      this.gliding.delete(layer)
      if (earlier.size) this.gliding.set(layer, { earlier, rows, start: performance.now() })
      else this.drawRows(layer, rows)
    }
    this.glide()
  }

  glide() {
    cancelAnimationFrame(this.nextGlide)
    for (const [layer, { earlier, rows, start }] of this.gliding) {
      const left = 1 - (performance.now() - start) / GLIDE_MS
      this.drawRows(layer, left > 0 ? between(earlier, rows, 1 - left ** 3) : rows)
      if (left <= 0) this.gliding.delete(layer)
    }
    if (this.gliding.size) this.nextGlide = requestAnimationFrame(() => this.glide())
  }

  drawRows(layer, rows) {
    const source = this.model(layer)
    this.rows[layer] = rows
    source.setv({ data: columnsOf(rows, source.columns(), this.look) }, { check_eq: false })
  }

  drawHeat(force = false) {
    const size = [this.element.clientWidth, this.element.clientHeight].map((it) => Math.ceil(it * devicePixelRatio) || 1)
    if (!this.shown.heat || (!force && `${size}` === this.heatSize)) return
    this.heatSize = `${size}`
    this.model("heat").setv({ data: heatColumns(this.shown.heat, ...size, this.look) }, { check_eq: false })
  }

  drawAxes() {
    const { unit, colour } = this.look
    const { x, y, grid, gutter } = this.shown.axes
    const plot = this.view.model
    const pixels = (length) => Math.round(length * unit)
    for (const [name, axis, range] of [["x", x, plot.x_range], ["y", y, plot.y_range]]) {
      range.setv({ start: axis.start, end: axis.end })
      this.model(name).ticker.ticks = axis.ticks.map(([at]) => at)
      this.model(name).setv({
        visible: axis.visible,
        axis_label: axis.label || null,
        major_label_overrides: new Map(axis.ticks),
        major_label_text_font_size: `${pixels(18)}px`,
        axis_label_text_font_size: `${pixels(19)}px`,
        major_label_standoff: pixels(4),
        axis_label_standoff: pixels(4),
        major_tick_out: pixels(6),
        major_label_text_color: colour("muted"),
        axis_label_text_color: colour("ink"),
        axis_line_color: colour("rule"),
        major_tick_line_color: colour("rule"),
      })
    }
    this.model("grid").setv({ visible: grid, grid_line_color: colour("faint") })
    // Fixed borders keep charts that share an axis aligned.
    plot.setv({
      min_border_left: pixels(y.visible ? gutter : 10),
      min_border_bottom: pixels(x.visible ? 65 : 14),
      min_border_top: pixels(14),
      min_border_right: pixels(16),
    })
  }

  // Where a pointer event is, in data coordinates, and the topmost point under it or near it.
  locate({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect()
    const [left, top] = [clientX - box.left, clientY - box.top]
    const { x_scale, y_scale } = this.view.frame
    const gap = (it) =>
      Math.hypot(x_scale.compute(it.x) - left, y_scale.compute(it.y) - top) / this.look.unit - 0.55 * this.look.marks * it.size
    const near = (this.rows.points ?? []).filter((it) => it.tip && gap(it) < 10)
    const point = near.findLast((it) => gap(it) < 0) ?? near.sort((a, b) => gap(a) - gap(b))[0]
    return { x: x_scale.invert(left), y: y_scale.invert(top), point }
  }
}
