// The theme that the user has chosen over their system's. It is remembered where the browser allows that.

const KEY = "stagelab-theme";

export function restoreTheme() {
  try {
    const theme = localStorage.getItem(KEY);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // Storage is blocked, so the system's theme holds.
  }
}

export function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = isDark() ? "light" : "dark";
  try {
    localStorage.setItem(KEY, dataset.theme);
  } catch {
    // Storage is blocked or full, so the choice lasts as long as the page.
  }
}
