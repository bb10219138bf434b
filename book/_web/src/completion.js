// The editor completes the names in `lib`, and shows the signature of the call that the cursor is in.
import { acceptCompletion, autocompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import { showPanel, tooltips } from "@codemirror/view";
import { changeDetector, element } from "./dom.js";
import { fullName, importsIn, parameterAt, wordsOfImport } from "./library-names.js";

const SHORTEST_BARE_NAME = 3; // fewer letters would open the list at most of a reader's own names

const nodeAt = (state, position) => (ensureSyntaxTree(state, position) ?? syntaxTree(state)).resolveInner(position, -1);

/** Takes the chosen name, or else the first, if the list is open. */
export const takeName = (view) => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));

/** `names` maps each full name to its parameters and summary. `imports` gives the page's imports. */
export function libraryHelp(names, imports) {
  const boundIn = (text) => new Map([...importsIn(imports()), ...importsIn(text)]);

  function option(label, name) {
    const { parameters } = names[name];
    return { label, detail: parameters ? `(${parameters.join(", ")})` : "" };
  }

  function membersOf(owner) {
    const inside = Object.keys(names).filter((name) => name.startsWith(`${owner}.`));
    return inside.map((name) => option(name.slice(owner.length + 1), name)).filter(({ label }) => !label.includes("."));
  }

  function candidates({ state, pos, explicit }, word) {
    const text = state.doc.toString();
    const node = nodeAt(state, pos);
    const statement = [node, node.parent].find((each) => each?.name === "ImportStatement");
    if (statement) {
      const [first, module, next] = wordsOfImport(statement, text);
      if (text[word.from - 1] === ".") return membersOf(module.slice(0, module.lastIndexOf(".")));
      return first === "from" && next === "import" && (word.text || explicit) && node.name !== "import" ? membersOf(module) : [];
    }
    if ([".", "PropertyName"].includes(node.name)) return membersOf(fullName(node.parent.firstChild, text, boundIn(text)));
    if (!explicit && (node.name !== "VariableName" || word.text.length < SHORTEST_BARE_NAME)) return [];
    return [...boundIn(text)].filter(([, name]) => name in names).map(([label, name]) => option(label, name));
  }

  function complete(context) {
    const word = context.matchBefore(/\w*/);
    const options = candidates(context, word).filter(({ label }) => label.startsWith(word.text));
    // A name that is typed in full needs no list, which would take the arrow keys.
    return options.some(({ label }) => label !== word.text) ? { from: word.from, options } : null;
  }

  function callAt(state) {
    const [text, position] = [state.doc.toString(), state.selection.main.head];
    const bound = boundIn(text);
    for (let node = nodeAt(state, position); node; node = node.parent) {
      if (node.name !== "ArgList" || (position === node.to && node.lastChild.name === ")")) continue;
      const name = fullName(node.prevSibling, text, bound);
      const { parameters, summary } = names[name] ?? {};
      if (parameters) return { name, parameters, summary, current: parameterAt(position, node, text, parameters) };
    }
  }

  // A strip under the code, as a balloon would cover the lines of a long call.
  function signature() {
    const dom = element("div", { className: "signature", role: "status" });
    const callChanged = changeDetector();
    function update({ state, docChanged, selectionSet }) {
      if (!docChanged && !selectionSet) return;
      const call = callAt(state);
      if (!callChanged(call)) return;
      if (!call) return dom.replaceChildren();
      const pieces = call.parameters.flatMap((piece, place) => [place ? ", " : "", place === call.current ? element("strong", {}, piece) : piece]);
      dom.replaceChildren(element("code", {}, `${call.name.split(".").at(-1)}(`, ...pieces, ")"), call.summary);
    }
    return { dom, update };
  }

  return [
    // Nothing is chosen until the reader presses an arrow key, so Enter still starts a line.
    autocompletion({ override: [complete], selectOnOpen: false, icons: false }),
    tooltips({ tooltipSpace: () => ({ left: 4, top: 4, right: document.documentElement.clientWidth - 4, bottom: innerHeight - 4 }) }),
    showPanel.of(signature),
  ];
}
