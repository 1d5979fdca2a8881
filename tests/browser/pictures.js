// `npm run pictures` draws the icons, the picture of a pasted link, and the README's screenshot.

import { guess, start, stop, unfold, visit, visitGame } from "./harness.js";

const GUESSES = ["red red blue blue", "red green red purple", "red blue pink green"];
const SECRET = "red pink yellow red";
/** Only the name and the board, side by side. */
const PREVIEW = `
  nav, .controls, .to-come { display: none !important }
  body { grid-template: 1fr / 35rem 34rem; align-items: center; padding: 0 }
  h1 { font-size: 5rem }
  .table { display: block; zoom: 1.6; width: 21rem }`;

await start();

for (const size of [192, 512]) {
  const page = await visit("robots.txt", {
    viewport: { width: size, height: size },
    bypassCSP: true,
  });
  // The margin is what a launcher may cut away.
  await page.setContent(
    `<body style="margin: 12%; background: #1f2340"><img src="assets/icon.svg" width="100%">`,
  );
  await page.screenshot({ path: `src/web/pictures/icon-${size}.png` });
}

async function won(options) {
  const { page } = await visitGame({ secret: SECRET }, { bypassCSP: true, ...options });
  for (const code of [...GUESSES, SECRET]) await guess(page, code);
  await unfold(page, "How you narrowed it down");
  await page.mouse.move(0, 0);
  return page;
}

await (
  await won({ viewport: { width: 900, height: 730 } })
).screenshot({ path: "docs/screenshot.png" });

const preview = await won({ viewport: { width: 1200, height: 630 } });
await preview.addStyleTag({ content: PREVIEW });
await preview.screenshot({ path: "src/web/pictures/preview.png" });

await stop();
