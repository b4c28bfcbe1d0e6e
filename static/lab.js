// The page: it shows the frames that it receives and sends on what the visitor does.

const ROOT_FONT_AT_1080P = 20

class Lab {
  frame = {}
  charts = [] // reused from screen to screen, since all are the same plot
  outbox = []
  sent = 0
  held = null // the latest of a stream of messages, while an earlier one is unanswered
  playing = null

  constructor(root, plotItem) {
    this.root = root
    this.plotItem = plotItem
    this.measure()
    const refresh = () => {
      this.measure()
      if (this.frame.page) this.show(false)
    }
    addEventListener("resize", refresh)
    addEventListener("themechange", refresh)
    document.fonts.addEventListener("loadingdone", refresh)
  }

  measure() {
    const style = getComputedStyle(document.documentElement)
    const colours = {}
    this.look = {
      unit: parseFloat(style.fontSize) / ROOT_FONT_AT_1080P,
      marks: parseFloat(style.getPropertyValue("--marks")),
      colour: (name) => (colours[name] ??= style.getPropertyValue(`--${name}`).trim()),
    }
  }

  get answered() {
    return (this.frame.seen ?? 0) === this.sent
  }

  connect(post) {
    this.post = post
    this.send({ do: "hello", address: location.origin + location.pathname })
  }

  send(message) {
    const held = this.held
    this.held = null
    if (held) this.send(held)
    this.outbox.push({ ...message, number: ++this.sent })
    while (this.post && this.outbox.length) this.post(this.outbox.shift())
  }

  // For drags: only the latest position matters, so no backlog builds up.
  stream(message) {
    this.streamed = true
    this.held = this.answered ? null : message
    if (!this.held) this.send(message)
  }

  receive({ file, ...changes }) {
    if (file) saveFile(file.name, new Blob([file.text]))
    const picture = this.frame.page?.picture
    Object.assign(this.frame, changes)
    const { page } = this.frame
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches
    const glide = page.picture === picture && !this.streamed && !calm
    if (this.held) this.stream(this.held)
    this.streamed &&= !this.answered
    this.show(glide)
    document.title = page.title
    document.documentElement.lang = page.language
    if (page.at_end && this.answered) this.pause()
    if ("link" in page) this.keepLink()
    this.announce()
  }

  announce() {
    const said = this.root.querySelector(".sentence, .verdict, .counter").textContent
    const announcer = this.root.querySelector(".announcer")
    if (announcer.textContent !== said) announcer.textContent = said
  }

  // Browsers refuse a flood of history updates, so a burst is written once more when it ends.
  keepLink() {
    const link = this.frame.page.link
    if (this.linkTimer || link === location.search.slice(1)) return
    history.replaceState(null, "", link ? `?${link}` : location.pathname)
    this.linkTimer = setTimeout(() => {
      this.linkTimer = null
      if (this.frame.page.link !== link) this.keepLink()
    }, 110)
  }

  show(glide) {
    const drawerBefore = this.root.querySelector(".drawer")?.className
    this.fill(this.root)
    this.passFocus(drawerBefore)
    if (this.answered) this.syncInputs()
    this.shrinkToFit()
    const tab = this.root.querySelector(".top [aria-current]")
    if (tab && tab !== this.tab) (this.tab = tab).parentNode.scrollLeft = tab.offsetLeft - 40 // on a phone
    this.drawCharts(glide)
  }

  drawCharts(glide) {
    for (const box of this.root.querySelectorAll("[data-chart]")) {
      const number = box.dataset.chart
      const chart = this.charts[number]
      if (!chart) {
        this.charts[number] = new Chart(this.plotItem, box.clientWidth, box.clientHeight)
        this.charts[number].ready.then(() => this.drawCharts(false))
      } else if (chart.view) {
        chart.moveInto(box)
        chart.draw((name) => this.frame[`chart/${number}/${name}`], this.look, glide)
      }
    }
  }

  fill(parent) {
    for (const slot of parent.querySelectorAll("[data-slot]")) {
      const html = this.frame[`html/${slot.dataset.slot}`]
      if (!slot.isConnected || slot.html === html) continue
      morph(slot, (slot.html = html), this.prune)
      this.fill(slot)
    }
  }

  // The keyboard follows a drawer as it opens, and goes back to the drawer's button as it closes.
  passFocus(drawerBefore) {
    const drawer = this.root.querySelector(".drawer")
    if (drawer?.className === drawerBefore || !this.sent) return
    if (drawer) {
      this.opener = document.activeElement
      const contents = drawer.querySelector(".contents")
      contents.scrollTop = 0
      contents.focus({ preventScroll: true, focusVisible: false })
    } else if (document.activeElement === document.body) this.opener?.focus({ preventScroll: true })
  }

  syncInputs() {
    for (const option of this.root.querySelectorAll("option[selected]")) option.selected = true
    for (const input of this.root.querySelectorAll("input[name]")) {
      if (!input.typing) input.value = input.getAttribute("value")
      if (input.type === "range") {
        input.style.setProperty("--filled", (input.value - input.min) / (input.max - input.min) || 0)
      }
    }
  }

  // A formula or a row of tabs that is too long for a narrow screen gets smaller type.
  shrinkToFit() {
    const lines = [...this.root.querySelectorAll(".fit")]
    for (const line of lines) line.style.removeProperty("font-size")
    const tight = lines.filter((it) => it.scrollWidth > it.clientWidth + 1)
    const sizes = tight.map((it) => (0.985 * parseFloat(getComputedStyle(it).fontSize) * it.clientWidth) / it.scrollWidth)
    tight.forEach((line, i) => (line.style.fontSize = `${sizes[i]}px`))
  }

  play() {
    const { at_end, rounds } = this.frame.page
    const interval = Math.min(1100, Math.max(60, 16000 / rounds))
    this.send({ do: at_end ? "reset" : "next" })
    this.playing = setInterval(() => this.answered && this.send({ do: "next" }), interval)
    this.root.classList.add("playing")
  }

  pause() {
    clearInterval(this.playing)
    this.playing = null
    this.root.classList.remove("playing")
  }
}
