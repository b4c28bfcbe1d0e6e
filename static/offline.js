// The offline file's stand-in for the server: it looks up recorded frames, and where each control leads.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (it) => it.charCodeAt(0))
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text()
}

async function replay(packedBokeh, packedRecording) {
  document.head.append(Object.assign(document.createElement("script"), { text: await unpack(packedBokeh) }))
  const { fields, start, positions, values, drawers, plot } = JSON.parse(await unpack(packedRecording))
  const lab = new Lab(document.getElementById("lab"), plot)
  const shown = {}
  let [here, drawer] = [start, "none"]

  const recorded = (query) => [...new URLSearchParams(query).keys()].every((it) => it === "drawer" || fields.includes(it))
  lab.prune = (element) => leaveOutWhatNeedsTheServer(element, recorded)

  function set(query) {
    const wanted = new URLSearchParams(query)
    const keyWith = (fallback) => fields.map((name, i) => fallback[name] ?? wanted.get(name) ?? here.split(" ")[i]).join(" ")
    // A late round has no steps, and another screen's run may be shorter.
    here = [keyWith({}), keyWith({ step: 4 })].find((key) => key in positions) ?? positions[keyWith({ round: 0, step: 4 })].exits.last
    drawer = wanted.get("drawer") ?? drawer
  }

  function answer(message) {
    if (message.do === "set") set(message.fields)
    else here = positions[here].exits[message.do] ?? here
    const changed = Object.entries(positions[here].frame).filter(([key, index]) => shown[key] !== (shown[key] = index))
    const frame = Object.fromEntries(changed.map(([key, index]) => [key, JSON.parse(values[key][index])]))
    lab.receive({ ...frame, ...drawers[drawer], seen: message.number })
  }

  listen(lab)
  lab.connect((message) => queueMicrotask(() => answer(message)))
  return lab
}

function leaveOutWhatNeedsTheServer(root, recorded) {
  for (const control of root.querySelectorAll("[data-set], [data-send], input[name], select[name]")) {
    if (recorded(control.dataset.set ?? `${control.name}=`)) continue
    if (control.matches("button, input, select") && !control.closest("th")) (control.closest(".field") ?? control).remove()
    else if (control.matches("button")) control.replaceWith(...control.childNodes)
    else delete control.dataset.set
  }
  for (const chart of root.querySelectorAll("[data-chart]")) {
    chart.removeAttribute("tabindex")
    delete chart.dataset.tap
    delete chart.dataset.drag
  }
}
