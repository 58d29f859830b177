// The page follows the system's colours until the reader chooses.
const themeButton = byId("theme");
themeButton.ariaPressed = String(matchMedia("(prefers-color-scheme: dark)").matches);
themeButton.addEventListener("click", () => {
  const isDark = themeButton.ariaPressed !== "true";
  themeButton.ariaPressed = String(isDark);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
});
