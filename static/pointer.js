// Pointing at charts: tooltips, taps and drags, by mouse, touch or keyboard.

const KEYBOARD_STEP = 0.012 // of the chart's width
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }

function listenToCharts(lab) {
  const tip = lab.root.querySelector(".tip")
  let dragged = null // the number of the chart, since a frame may replace its box

  function track(phase, box, at) {
    const number = dragged ?? box?.dataset.chart
    const { tap, drag } = lab.root.querySelector(`[data-chart="${number}"]`)?.dataset ?? {}
    const chart = lab.charts[number]
    const { x, y, point } = chart?.look ? chart.locate(at) : {}
    showTip(tip, !dragged && point?.tip, at)
    if (x === undefined) return
    chart.element.style.cursor = tap && point ? "pointer" : ""

    const pointer = { x, y, phase, point: Number.isInteger(point?.id) ? point.id : null }
    if (phase === "down" && drag) dragged = number
    if (dragged && drag) lab[phase === "move" ? "stream" : "send"]({ do: drag, pointer })
    else if (phase === "up" && tap) lab.send({ do: tap, pointer })
    if (phase === "up") dragged = null
  }

  for (const phase of ["down", "move", "up"]) {
    addEventListener(`pointer${phase}`, (event) => event.button > 0 || track(phase, event.target.closest?.("[data-chart]"), event))
  }
  addEventListener("pointercancel", () => (dragged = null))

  // The keyboard's own pointer, as shares of the focused chart's width and height.
  let spot = [0.5, 0.5]
  lab.root.addEventListener("keydown", (event) => {
    showTip(tip, null) // A step changes the numbers under a resting pointer.
    const box = event.target.closest("[data-chart]")
    const arrow = event.shiftKey && ARROWS[event.key]
    if (!box || !(arrow || event.key === "Enter" || event.key === " ")) return
    event.preventDefault()
    const { left, top, width, height } = box.getBoundingClientRect()
    const strides = [KEYBOARD_STEP, (KEYBOARD_STEP * width) / height]
    if (arrow) spot = spot.map((it, i) => Math.min(Math.max(it + arrow[i] * strides[i], 0), 1))
    lab.root.style.setProperty("--spot", `${100 * spot[0]}% ${100 * spot[1]}%`)
    const phases = arrow ? ["move"] : event.key === "Enter" ? ["down", "up"] : [dragged ? "up" : "down"]
    for (const phase of phases) track(phase, box, { clientX: left + spot[0] * width, clientY: top + spot[1] * height })
  })
}

function showTip(tip, text, at) {
  tip.hidden = !text
  if (!text) return
  tip.textContent = text
  tip.style.left = `${Math.min(at.clientX + 16, innerWidth - tip.offsetWidth - 8)}px`
  tip.style.top = `${Math.max(at.clientY - tip.offsetHeight - 12, 8)}px`
}
