// Starts the page. It only draws: every weight, error and verdict comes from the engine.

import { startRemedies } from "./converge.js";
import { icon } from "./dom.js";
import { openGiven, startFiles } from "./files.js";
import { startKeyboard } from "./keyboard.js";
import { reportLink, restore, startLink } from "./link.js";
import { opening } from "./opening.js";
import { startArithmetic } from "./panels/arithmetic.js";
import { startAsk } from "./panels/ask.js";
import { startCurve } from "./panels/curve.js";
import { startData } from "./panels/data.js";
import { startExport } from "./panels/export.js";
import { openLesson, startHeader } from "./panels/header.js";
import { startLegend } from "./panels/legend.js";
import { startNetwork } from "./panels/network.js";
import { startPoint } from "./panels/point.js";
import { startPractice } from "./panels/practice.js";
import { startProblem } from "./panels/problem.js";
import { startReading } from "./panels/reading.js";
import { startSettings } from "./panels/settings.js";
import { startSteps } from "./panels/steps.js";
import { startToolbar } from "./panels/toolbar.js";
import { startTransport } from "./panels/transport.js";
import { startVerdict } from "./panels/verdict.js";
import { startPlot } from "./plot/plot.js";
import { startSync } from "./sync.js";

for (const element of document.querySelectorAll("[data-icon]")) element.prepend(icon(element.getAttribute("data-icon") ?? ""));

startHeader();
startToolbar();
startPoint();
startLegend();
startTransport();
startArithmetic();
startPractice();
startAsk();
startVerdict();
startSteps();
startCurve();
startNetwork();
startSettings();
startData();
startReading();
startProblem();
startExport();
startPlot();
startFiles();
startKeyboard();
startSync();
startRemedies();

if (!restore()) {
  if (opening.given) await openGiven();
  else openLesson(opening.lessons[0]);
  reportLink(location.hash);
}
startLink();
