// Make an element's children match new HTML in place, so that focus, scrolling, a drag under way
// and CSS transitions all survive a frame. Slots and charts keep their own contents.

function morph(element, html, prune) {
  const template = document.createElement("template")
  template.innerHTML = html
  prune?.(template.content)
  morphChildren(element, template.content)
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes]
  while (old.childNodes.length > wanted.length) old.lastChild.remove()
  wanted.forEach((node, index) => {
    const current = old.childNodes[index]
    if (!current) old.append(node)
    else if (identity(current) !== identity(node)) current.replaceWith(node)
    else if (node.nodeType !== Node.ELEMENT_NODE) current.data = node.data
    else if (!current.isEqualNode(node)) morphElement(current, node)
  })
}

function identity(node) {
  const { slot, chart } = node.dataset ?? {}
  return [node.nodeName, slot, chart, node.name].join()
}

function morphElement(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name)
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value)
  }
  if (!fresh.matches("[data-slot], [data-chart]")) morphChildren(old, fresh)
}
