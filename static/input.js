// Clicks and keys, turned into messages.

const MOVE_KEYS = {
  ArrowRight: "next",
  ArrowDown: "next",
  PageDown: "next",
  ArrowLeft: "back",
  ArrowUp: "back",
  PageUp: "back",
  Home: "reset",
  End: "last",
  p: "play",
  P: "play",
}
const UNHURRIED_MS = 500

function listen(lab) {
  const move = (name) => {
    if (name === "play" && !lab.playing) return lab.play()
    lab.pause()
    if (name !== "play") lab.send({ do: name })
  }
  listenToControls(lab, move)
  listenToKeys(lab, move)
  listenToCharts(lab)
}

function listenToControls(lab, move) {
  const setting = ({ name, value }) => ({ do: "set", fields: `${new URLSearchParams({ [name]: value })}` })

  lab.root.addEventListener("click", ({ target }) => {
    const control = target.closest("button, [data-set]")
    const { do: name, set, send, preset, download, copy, theme, picture } = control?.dataset ?? {}
    if (name) move(name)
    else if (send) lab.send(JSON.parse(send))
    else if (download) lab.send({ do: "download", name: download })
    else if (copy) copyLink(control)
    else if (theme) switchTheme()
    else if (picture) savePicture(lab, control.closest(".card"))
    else if (preset) lab.send({ do: "preset", name: preset })
    else if (set !== undefined) lab.send({ do: "set", fields: set })
    if (preset || /\b(lesson|round)=/.test(set)) lab.pause()
  })
  lab.root.addEventListener("input", ({ target }) => {
    if (target.name === "round") lab.pause()
    if (target.type === "range") lab.stream(setting(target))
    else target.typing = true
  })
  lab.root.addEventListener("change", ({ target }) => {
    target.typing = false
    if (target.name && target.type !== "range") lab.send(setting(target))
    if (target.matches("select[name]:not(:focus-visible)")) target.blur()
  })
  // After the mouse has set a slider, the clicker's arrows must step again, not nudge the slider.
  lab.root.addEventListener("pointerup", ({ target }) => target.type === "range" && target.blur())
}

// `navigator.clipboard` is missing on the plain-http pages of a local network.
function copyLink(button) {
  button.previousElementSibling.select()
  if (document.execCommand("copy")) button.textContent = button.dataset.copy
}

// Past either end of a run, one press offers the neighbouring screen and a second goes there. Only
// unhurried presses count, so a burst stops at the end.
function turnPage(lab, direction, unhurried) {
  const offer = lab.root.querySelector(`[data-turn="${direction}"]`)
  const atEdge = lab.answered && lab.frame.page[direction === "next" ? "at_end" : "at_start"]
  const offered = offer?.classList.contains("offered")
  for (const it of lab.root.querySelectorAll(".offered")) it.classList.remove("offered")
  if (!offer || !atEdge || !unhurried) return false
  if (offered) offer.click()
  else offer.classList.add("offered")
  return true
}

function listenToKeys(lab, move) {
  let lastPress = -Infinity
  lab.root.addEventListener("animationend", ({ target }) => target.classList.remove("offered"))
  addEventListener("keydown", (event) => {
    const { key, target } = event
    const command = event.ctrlKey || event.metaKey
    if (command && key === "z" && !target.matches?.("input, textarea")) lab.send({ do: "undo" })
    if (command || event.altKey || event.defaultPrevented) return
    if (key === "Escape") return lab.root.querySelector("[data-escape]")?.click()
    const editing = target.matches?.("input:not([name=round]), textarea, select") && !key.startsWith("Page")
    const reading = target.closest?.(".notes-drawer, .scrolls") && /^Arrow(Up|Down)$/.test(key)
    if (key === "?" && !editing) return lab.root.querySelector(".top .keys").click()
    if (!MOVE_KEYS[key] || editing || reading) return
    event.preventDefault()
    const unhurried = event.timeStamp - lastPress > UNHURRIED_MS
    lastPress = event.timeStamp
    if (!turnPage(lab, MOVE_KEYS[key], unhurried)) move(MOVE_KEYS[key])
  })
}
