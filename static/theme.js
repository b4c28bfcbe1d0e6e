// Light or dark: the system's choice, until the visitor makes their own. It is no part of the link.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)")

// Storage is refused in sandboxed frames and some private windows; the choice then lasts for the page.
function remembered(act) {
  try {
    return act(localStorage)
  } catch {
    return null
  }
}

function applyTheme(theme = remembered((it) => it.getItem("boosting-theme"))) {
  document.documentElement.dataset.theme = theme ?? (systemIsDark.matches ? "dark" : "light")
  dispatchEvent(new Event("themechange"))
}

function switchTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark"
  remembered((it) => it.setItem("boosting-theme", theme))
  applyTheme(theme)
}

systemIsDark.addEventListener("change", () => applyTheme())
applyTheme()
