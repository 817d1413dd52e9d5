// The buttons and the scrubber that move through the run.

import { byId, fill, icon, offer, setText } from "../dom.js";
import { t } from "../language.js";
import { goTo, position, stepBack, stepOn, toEnd, toEpochEnd, toNextUpdate, toStart, togglePlay } from "../player.js";
import { change, show, state } from "../state.js";

const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000, 10000];
const BACKWARD = { first: toStart, back: stepBack };
const FORWARD = { step: stepOn, "next-update": toNextUpdate, epoch: toEpochEnd, last: toEnd };

const scrubber = byId("scrubber", HTMLInputElement);
const play = byId("play", HTMLButtonElement);
const speeds = byId("speed", HTMLSelectElement);

function draw() {
  const steps = state.frame?.course.steps ?? 0;
  const at = Math.min(position(), steps);
  // A button that is only marked as disabled keeps the keyboard's focus.
  for (const id of Object.keys(BACKWARD)) byId(id).ariaDisabled = String(at === 0);
  for (const id of Object.keys(FORWARD)) byId(id).ariaDisabled = String(at === steps || state.practice);
  play.disabled = scrubber.disabled = steps === 0 || state.practice;
  scrubber.max = String(steps);
  scrubber.value = String(at);
  const words = setText("position", t("lab:position", { step: at, steps }));
  words.style.minWidth = `${t("lab:position", { step: steps, steps }).length}ch`;
}

function drawPlay() {
  fill(play, icon(state.playing ? "pause" : "play"));
  play.title = play.ariaLabel = t(state.playing ? "lab:pause" : "lab:play");
  offer(speeds, SPEEDS.map((speed) => [speed, t("lab:per_second", { speed })]), state.speed);
}

export function startTransport() {
  for (const [id, act] of Object.entries({ ...BACKWARD, ...FORWARD })) byId(id).onclick = () => state.frame && act();
  play.onclick = togglePlay;
  scrubber.oninput = () => goTo(Number(scrubber.value));
  speeds.onchange = () => change({ speed: Number(speeds.value) });
  show(() => [state.frame, state.step, state.practice], draw);
  show(() => [state.playing], drawPlay);
}
