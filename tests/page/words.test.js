import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { explain, speak, words } from "../../src/web/view/locale.js";
import { loadWords } from "../../src/web/words/load.js";

const SPEC = readFileSync("openapi.yaml", "utf8");

function namesOf(schema) {
  const list = new RegExp(`^    ${schema}:[^]*?x-extensible-enum:\\n((?: +- \\w+\\n)+)`, "m");
  return list.exec(SPEC)[1].match(/\w+/g);
}

for (const [language, letters] of [
  ["en", /[a-z]{2}/],
  ["he", /[א-ת]{2}/],
]) {
  test(`every error and reason in the spec has words of its own: ${language}`, async () => {
    await loadWords(language);
    speak({ language, colors: [] });
    for (const code of namesOf("ErrorCode")) {
      assert.ok(words.errors[code], code);
      assert.match(explain({ code }), letters);
    }
    for (const reason of namesOf("ErrorReason")) {
      assert.ok(words.reasonsFor[reason], reason);
      assert.match(explain({ code: "invalid_request", reason }), letters);
    }
  });
}
