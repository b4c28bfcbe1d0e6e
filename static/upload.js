// Sending a chosen file or pasted cells, and the choices of how to read them.

function listenToUploads(lab) {
  // Checked here as well as by the reader, because a message much larger would drop the connection.
  async function upload(name, blob, sources) {
    const tooLarge = blob.size > Number(sources.dataset.limit)
    sources.querySelector(".too-large").textContent = tooLarge ? sources.dataset.tooLarge : ""
    if (tooLarge) return
    const address = await dataAddress(blob)
    lab.send({ do: "upload", name, content: address.includes(",") ? address.slice(address.lastIndexOf(",") + 1) : "" })
  }

  lab.root.addEventListener("change", async ({ target }) => {
    if (target.matches("[data-choose]")) lab.send({ do: "choose", changes: JSON.parse(target.value) })
    if (target.matches("[data-upload]") && target.files.length) {
      await upload(target.files[0].name, target.files[0], target.closest(".sources"))
      target.value = "" // so that the same file, once corrected, can be chosen again
    }
  })
  lab.root.addEventListener("input", ({ target, inputType }) => {
    if (!target.matches("[data-paste]") || inputType?.startsWith("delete") || !/\n./.test(target.value)) return
    upload(target.dataset.paste, new Blob([target.value]), target.closest(".sources"))
    target.value = ""
  })
}
