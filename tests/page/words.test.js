import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { explain, speak, words } from "../../src/web/view/locale.js";
import { loadWords } from "../../src/web/words/load.js";

const SPEC = readFileSync("openapi.yaml", "utf8");

/**
 * The page sends well-formed requests with whole names of colors, offers no move before its time,
 * and has a screen for what is gone.
 */
const NEVER_SHOWN = `unknown_field query_parameter missing wrong_type not_allowed unguessable
  leading_zero number_for_color ambiguous_split color_or_and two_codes
  invalid_json route_not_found method_not_allowed wrong_length unknown_color
  ambiguous_color duel_not_found room_not_found game_not_over duel_not_started
  room_not_started conflict`.split(/\s+/);

function namesOf(schema) {
  const list = new RegExp(`^    ${schema}:[^]*?x-extensible-enum:\\n((?: +- \\w+\\n)+)`, "m");
  return list.exec(SPEC)[1].match(/\w+/g);
}

for (const [language, letters] of [
  ["en", /[a-z]{2}/],
  ["he", /[א-ת]{2}/],
]) {
  test(`every error and reason that a player can meet has words of its own: ${language}`, async () => {
    await loadWords(language);
    speak({ language, colors: [], screen: {} });
    for (const code of namesOf("ErrorCode")) {
      assert.equal(code in words.errors, !NEVER_SHOWN.includes(code), code);
      assert.match(explain({ code }), letters);
    }
    for (const reason of namesOf("ErrorReason")) {
      assert.equal(reason in words.reasonsFor, !NEVER_SHOWN.includes(reason), reason);
      assert.match(explain({ code: "invalid_request", reason }), letters);
    }
  });
}
