// Saving files, and a card as a picture for a slide.

const PICTURE_WIDTH = 1920

function saveFile(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) })
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

async function dataAddress(blob) {
  const reader = new FileReader()
  reader.readAsDataURL(blob)
  await new Promise((done) => (reader.onload = done))
  return reader.result
}

// The page's rules with the fonts inside them, since a picture can fetch nothing.
async function selfContainedStyle() {
  const rules = [...document.styleSheets].flatMap((sheet) =>
    [...sheet.cssRules].map(async (rule) => {
      const font = rule instanceof CSSFontFaceRule && rule.cssText.match(/fonts\/[\w.-]+woff2/)
      if (rule instanceof CSSMediaRule) return matchMedia(rule.conditionText).matches ? [...rule.cssRules].map((it) => it.cssText).join("") : ""
      if (!font) return rule.cssText
      const reply = await fetch(new URL(font[0], sheet.href))
      return rule.cssText.replace(/url\(.*?\)/, `url(${await dataAddress(await reply.blob())})`)
    }),
  )
  return (await Promise.all(rules)).join("\n")
}

// The chart drawn afresh, `scale` times larger, so that it is as sharp as the text around it.
async function enlarged(lab, box, scale) {
  const chart = new Chart(lab.plotItem, box.clientWidth * scale, box.clientHeight * scale)
  await chart.ready
  chart.draw((name) => lab.frame[`chart/${box.dataset.chart}/${name}`], { ...lab.look, unit: lab.look.unit * scale })
  await chart.view.ready
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
  const address = chart.view.export("png").canvas.toDataURL()
  chart.view.remove()
  chart.element.remove()
  return address
}

async function savePicture(lab, card) {
  const { width, height } = card.getBoundingClientRect()
  const scale = PICTURE_WIDTH / width
  const copy = card.cloneNode(true)
  const boxes = [...card.querySelectorAll("[data-chart]")]
  for (const [i, box] of copy.querySelectorAll("[data-chart]").entries()) {
    box.replaceChildren()
    box.style.background = `url(${await enlarged(lab, boxes[i], scale)}) 0 0 / 100% 100%`
  }
  for (const control of copy.querySelectorAll("button, .field")) control.style.visibility = "hidden"
  copy.style.cssText = `width:${width}px;height:${height}px;border-color:transparent;border-radius:0;font:${getComputedStyle(card).font}`

  const root = document.documentElement
  const style = Object.assign(document.createElement("style"), { textContent: await selfContainedStyle() })
  const contents = [style, copy].map((it) => new XMLSerializer().serializeToString(it)).join("")
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${PICTURE_WIDTH}"
    height="${Math.round(height * scale)}" data-theme="${root.dataset.theme}"
    style="font-size:${getComputedStyle(root).fontSize}"><foreignObject width="${width}" height="${height}">${contents}</foreignObject></svg>`
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` })
  await image.decode()
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height })
  canvas.getContext("2d").drawImage(image, 0, 0)
  canvas.toBlob((blob) => saveFile(`${card.querySelector("h2")?.textContent ?? "boosting"}.png`, blob))
}
