// The line to the server. When it drops, the page says so, and reloads its link once the server answers.

const PING_MS = 4000
const SILENCE_MS = 9000 // Sleep or lost Wi-Fi closes nothing: the line just goes quiet.
const UPLOAD_MS = 120_000 // Pings queue behind a file.
const RETRY_MS = 1000

class Connection {
  early = new Map()
  received = 0

  constructor(lab, probe) {
    this.lab = lab
    this.probe = probe
    this.expectAnswer(3 * SILENCE_MS)
    // Back, or a duplicated tab, can bring a cached page, whose session belongs to its first showing.
    this.lost = performance.getEntriesByType("navigation")[0]?.type === "back_forward"
    if (this.lost) location.reload()
  }

  open(model, bokehDocument) {
    model.on("msg:custom", (text) => {
      clearTimeout(this.deadline)
      this.deadline = null
      if (text !== "pong") this.receive(JSON.parse(text))
    })
    bokehDocument.on_event("connection_lost", () => this.lose())
    setInterval(() => {
      this.expectAnswer(SILENCE_MS)
      if (!this.lost) model.send_msg("ping")
    }, PING_MS)
    this.lab.connect((message) => {
      if (message.do === "upload") {
        clearTimeout(this.deadline)
        this.deadline = setTimeout(() => this.lose(), UPLOAD_MS)
      }
      if (!this.lost) model.send_msg(JSON.stringify(message))
    })
  }

  // A frame holds only changes, so one that has overtaken another waits for it.
  receive({ number, ...changes }) {
    this.early.set(number, changes)
    while ((changes = this.early.get(this.received + 1))) {
      this.early.delete(++this.received)
      this.lab.receive(changes)
    }
  }

  expectAnswer(within) {
    this.deadline ??= setTimeout(() => this.lose(), within)
  }

  async lose() {
    if (this.lost) return
    this.lost = true
    this.lab.pause()
    this.lab.root.classList.add("lost")
    do await new Promise((wake) => setTimeout(wake, RETRY_MS * (1 + Math.random())))
    while (!(await this.serverAnswers()))
    location.reload()
  }

  async serverAnswers() {
    const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(3 * RETRY_MS) }
    return fetch(this.probe, options).then((reply) => reply.ok, () => false)
  }
}
