// The first paint of a page: soon, and with nothing that would jump.

// The main fonts are inside the style sheet, but are decoded late.
const FONTS = ['1em "Source Serif 4 Variable"', 'italic 1em "Source Serif 4 Variable"', '1em "Source Sans 3 Variable"', "1em KaTeX_Main", "italic 1em KaTeX_Math"];

const nextFrame = () => new Promise(requestAnimationFrame);

async function paintWithFonts() {
  document.body.style.opacity = 0;
  await Promise.allSettled(FONTS.map((font) => document.fonts.load(font)));
  await nextFrame();
  await nextFrame();
  document.body.style.opacity = "";
  await nextFrame();
}

/**
 * Each script and font that arrives has the page laid out again, which would hold up both the first
 * paint and the start of Python. So a page that opens at its top holds back its later sections.
 */
export async function openPage() {
  const atTop = !location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const later = atTop ? [...document.querySelectorAll("article:has(.explorable) > section > section ~ section")] : [];
  for (const section of later) section.hidden = true;
  // A tab in the background is not painted, but it does load.
  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  await Promise.race([paintWithFonts(), loaded]);
  for (const section of later) section.hidden = false;
  for (const section of later) for (const chart of section.querySelectorAll(".drawn")) chart.redraw();
}
