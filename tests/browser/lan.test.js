// `--lan` between two network namespaces, where the pupil's page is not a secure context.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { chromiumPath, giveUp, isolated, launch, press, sees, startMode } from "./harness.js";

const [LAPTOP, PHONE] = ["laptop", "phone"].map((name) => `bulpgia-${name}-${process.pid}`);
const skip = process.getuid?.() !== 0 && "network namespaces need root";
const ip = (...commands) => commands.forEach((command) => execSync(`ip ${command}`));

/** The server's first `count` lines about the network. */
async function serveLan(stops, count) {
  const binary = process.env.BULPGIA ?? "target/debug/bulpgia";
  const server = spawn("ip", ["netns", "exec", LAPTOP, binary, "--lan"], { env: isolated() });
  const stop = () => server.kill() && once(server, "exit");
  stops.push(stop);
  const lines = [];
  for await (const line of createInterface(server.stdout))
    if (lines.push(line) > count) return { lines: lines.slice(1), stop };
}

async function pageIn(namespace, stops) {
  const folder = mkdtempSync(join(tmpdir(), "bulpgia-"));
  const script = `#!/bin/sh\nexec ip netns exec ${namespace} '${chromiumPath()}' "$@"\n`;
  writeFileSync(join(folder, "chromium"), script, { mode: 0o700 });
  const browser = await launch([], join(folder, "chromium"));
  stops.push(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  return browser.newPage({ locale: "en-US" });
}

test("a pupil on another machine gets in by what the projector shows", { skip }, async (t) => {
  const stops = [];
  ip(`netns add ${LAPTOP}`, `netns add ${PHONE}`, `-n ${LAPTOP} link set lo up`);
  t.after(async () => {
    for (const stop of stops) await stop();
    ip(`netns del ${LAPTOP}`, `netns del ${PHONE}`);
  });
  const alone = await serveLan(stops, 1);
  assert.match(alone.lines[0], /--lan found no address.*no IPv4 network/);
  await alone.stop();

  for (const [name, network] of [
    ["docker0", "172.17.0"],
    ["ethernet2", "192.168.56"],
    ["wlan0", "192.168.7"],
  ]) {
    ip(`-n ${LAPTOP} link add ${name} type veth peer name ${name} netns ${PHONE}`);
    for (const [side, host] of [
      [LAPTOP, 1],
      [PHONE, 2],
    ]) {
      // An IPv6 address would come a second later, and Chromium drops its requests at such a change.
      ip(`-n ${side} link set ${name} addrgenmode none`);
      ip(`-n ${side} addr add ${network}.${host}/24 dev ${name}`, `-n ${side} link set ${name} up`);
    }
  }
  // A link takes a moment to come up.
  execSync(
    `for try in $(seq 100); do ip -n ${LAPTOP} link show wlan0 | grep -q 'state UP' && break; sleep 0.1; done`,
  );
  ip(`-n ${LAPTOP} route add default via 192.168.7.2`);
  const [chosen, others] = (await serveLan(stops, 2)).lines;
  assert.match(chosen, /can play at http:\/\/192\.168\.7\.1:8080\//);
  assert.match(others, /also at http:\/\/192\.168\.56\.1:8080 and http:\/\/172\.17\.0\.1:8080/);

  const metrics = "curl -s --noproxy '*' http://192.168.7.1:8080/metrics";
  assert.match(execSync(`ip netns exec ${PHONE} ${metrics}`).toString(), /"unauthorized"/);

  const [host, pupil] = [await pageIn(LAPTOP, stops), await pageIn(PHONE, stops)];
  await host.goto("http://localhost:8080/");
  await startMode(host, "Race or class");
  assert.match(
    await host.getByLabel("Send this link").inputValue(),
    /^http:\/\/192\.168\.7\.1:8080\/#\/room\//,
  );
  assert.equal(await host.getByText("bulpgia --lan").count(), 0);
  await pupil.goto(`http://${await host.locator(".address").textContent()}`);
  assert.equal(await pupil.evaluate(() => isSecureContext), false);
  await pupil.getByLabel("The eight digits").fill(await host.locator("b.pin").textContent());
  await press(pupil, "Join");
  await pupil.getByLabel("Your name").fill("Dana");
  await press(pupil, "Join");
  await sees(host, "Dana");
  await press(host, "Start the race");
  await giveUp(pupil);
  await press(pupil, "Share");
  await sees(pupil, "Copied");
});
