// Controls, a chart, and the Python that joins them.
import { answersOf } from "./answers.js";
import { mountChart } from "./chart.js";
import { mountControls } from "./controls.js";
import { bringIntoView, button, dataOf, element, whenNear } from "./dom.js";
import { bookEngine, RUNNING, STARTING } from "./engine.js";
import { workOn } from "./saved.js";
import { mountSwap } from "./swap.js";
import { mountWorkbench } from "./workbench.js";

const SLOW = 400; // milliseconds before a figure says that it is still at work

export function mountExplorable(root) {
  const original = dataOf(root);
  const answers = answersOf(root.dataset.copyOf ?? root.id, original);
  const work = workOn(root.id);
  const panel = element("div", { className: "settings-panel" });
  const status = element("p", { className: "status", role: "status" });
  const halt = Object.assign(button("Stop my code", () => workbench.stop()), { hidden: true });
  const resume = button("Run my edit", () => {
    fold.open = true;
    workbench.submit();
  });
  const statusLine = element("div", { className: "status-line" }, status, halt, resume);
  const [chart, fold] = [root.querySelector(".chart"), root.querySelector("details")];
  chart.before(panel, statusLine);
  const controls = mountControls(panel, {
    onChange() {
      root.dispatchEvent(new Event("moved"));
      return follow();
    },
    async onUse(name) {
      await drawing;
      if (!isOwn(program) && !hasFile(controls.settings())) answers.workAhead(controls.neighbours(name));
    },
  });
  root.settings = controls.settings;
  root.adopt = (settings) => {
    if (JSON.stringify(settings) === JSON.stringify(controls.settings())) return;
    controls.adopt(settings);
    follow();
  };
  controls.show(original.controls);
  const show = mountChart(root, original.chart, panel);

  // What is being drawn: a source, and perhaps a reader's function to use in it.
  let program = { source: original.source };
  let described = program;
  let drawing = null;
  let outdated = false;
  let wantsAttention = false;
  // A reader's file may take long, so it goes where their code goes, and can be stopped.
  const hasFile = (settings = {}) => Object.values(settings).some((value) => value?.data !== undefined);
  const isOwn = ({ source, using }) => source !== original.source || Boolean(using);

  function follow() {
    redraw();
    if (original.frames) showFrame();
    return drawing.then(() => root.dataset.state === "live");
  }

  // Until Python answers, a move of one control can be answered by a chart that the build computed.
  async function showFrame() {
    const waiting = () => root.dataset.state === "loading" && !isOwn(program);
    if (!waiting()) return;
    const frame = await answers.fromBuild(controls.settings());
    if (frame && waiting()) show(frame);
  }

  function setState(state, message) {
    root.dataset.state = state;
    if (status.textContent !== message) status.textContent = message;
    halt.hidden = state !== "loading" || !(isOwn(program) || hasFile(controls.settings()));
    halt.textContent = isOwn(program) ? "Stop my code" : "Stop";
  }

  async function ask(request) {
    if (!isOwn(request) && !hasFile(request.settings)) {
      if (!bookEngine.ready) setState("loading", STARTING);
      return request.task === "draw" ? answers.draw(request.settings) : bookEngine.ask(request);
    }
    let timer;
    const reply = await workbench.ask(request, (message) => {
      const quick = message === RUNNING && root.dataset.state !== "loading";
      const words = message === RUNNING && !isOwn(request) ? "Working on your file…" : message;
      if (quick) timer = setTimeout(setState, SLOW, "loading", words);
      else setState("loading", words);
    });
    clearTimeout(timer);
    return reply;
  }

  async function drawWith(asked, settings) {
    if (Object.values(settings).some((value) => value?.answers)) {
      const reply = await ask({ task: "questions", ...asked, settings });
      if (reply.error) return reply;
      if (!outdated) controls.ask(reply.questions);
    }
    return ask({ task: "draw", ...asked, settings });
  }

  async function draw(asked) {
    const replies = [];
    // New code may have other controls. The reader's settings go to those that they still fit.
    if (described !== asked) {
      replies.push(isOwn(asked) ? await ask({ task: "controls", ...asked }) : original);
      if (asked !== program) return;
      if (replies[0].controls) {
        controls.show(replies[0].controls);
        described = asked;
      }
    }
    if (described === asked) replies.push(await drawWith(asked, controls.settings()));
    if (asked !== program) return;
    const reply = replies.at(-1);
    workbench.print(...(isOwn(asked) ? replies : []));
    if (reply.chart) show(reply.chart);
    if (reply.error) setState("error", reply.error);
    else setState("live", asked.source === original.source ? "Live" : "Live, with your code");
    // The editor is below the figure, and often a screen away from it.
    if (wantsAttention) bringIntoView(...(reply.traceback ? [workbench.output] : [chart, statusLine]));
    wantsAttention = false;
  }

  // One request at a time. Settings that change meanwhile go in the next, so the last one wins.
  async function drawUntilCurrent() {
    root.ariaBusy = "true";
    await null; // one drag may move two sliders
    while (outdated) {
      outdated = false;
      await draw(program);
    }
    root.ariaBusy = "false";
    drawing = null;
  }

  function redraw() {
    outdated = true;
    drawing ??= drawUntilCurrent();
  }

  function change(part) {
    program = { ...program, ...part };
    showEdit();
    redraw();
  }

  function run(source) {
    wantsAttention = true;
    change({ source });
  }

  const workbench = mountWorkbench(fold, {
    work,
    label: "Python for this figure",
    original: original.source,
    action: "Run",
    run,
    reset: run,
    // A move made while the code was stuck would only start it again.
    onStop: () => (outdated = false),
  });
  chart.after(workbench.output);
  fold.addEventListener("toggle", workbench.open);

  const badge = fold.querySelector("summary").appendChild(element("span", { className: "saved-note" }));
  function showEdit() {
    const edited = work.answer !== undefined;
    badge.textContent = edited && !work.failure ? " · your edit is saved" : "";
    resume.hidden = !edited || program.source !== original.source;
  }
  work.watch(showEdit);
  showEdit();

  if (original.uses) {
    const swap = mountSwap(original.uses, (using) => {
      workbench.stop();
      change({ using });
    });
    (root.querySelector(".board") ?? panel).before(swap);
  }
  // In a game each move is news. Elsewhere a board would be read out at every step of a slider.
  if (Object.values(original.controls).some(({ keys = {} }) => Object.keys(keys).length)) {
    root.querySelector(".transcript").ariaLive = "polite";
  }

  whenNear(root, () => root.dataset.state === "still" && redraw());
}
