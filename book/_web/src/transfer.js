// The buttons that export and import a reader's work.
import { storageIsApart, visit } from "./apart.js";
import { addressOf, loadContents } from "./contents.js";
import { button, element, save } from "./dom.js";
import { solvedIn } from "./ledger.js";
import { allRecords, merged, mergeIn } from "./records.js";
import { fileOf, recordsIn } from "./workfile.js";

const APART = `Firefox keeps separate storage for each page that it opens from disk. Export and import visit every page in turn,
which takes a little while, and bring the counts below up to date. Export before you move or rename the book's folder:
afterwards Firefox cannot find your work until you put the folder back.`;

const pieces = (count) => `${count} ${count === 1 ? "piece" : "pieces"} of work`;

/** Offers records to each of these pages, and returns their replies. */
async function tour(paths, offered, say) {
  const replies = [];
  for (const path of storageIsApart ? paths : []) {
    say(`Visiting page ${replies.length + 1} of ${paths.length}…`);
    replies.push(await visit(path, { offered }));
  }
  return replies;
}

const progressIn = (replies) => ({ solved: solvedIn(replies.flatMap(({ records }) => [...records])) });

async function exportWork(say, update) {
  const { pages, decks } = await loadContents();
  const replies = await tour([...pages.map(({ path }) => path), ...decks], new Map(), say);
  const all = new Map();
  for (const records of [...replies.map((reply) => reply.records), allRecords()]) {
    for (const [label, record] of records) all.set(label, all.has(label) ? merged(all.get(label), record) : record);
  }
  await update(progressIn(replies.slice(0, pages.length)));
  if (!all.size) return say("There is no saved work to export yet.");
  const name = `what-comes-next-work-${new Date().toISOString().slice(0, 10)}.json`;
  save({ name, text: fileOf(all) });
  say(`Exported ${pieces(all.size)} to ${name}.`);
}

function linksTo(labels, pages) {
  const items = labels.map((label) => {
    const page = pages.find(({ questions, others }) => others.includes(label) || questions.some((question) => question.label === label));
    const name = page?.questions.find((question) => question.label === label)?.name ?? label;
    return element("li", {}, page ? element("a", { href: addressOf(page, label) }, `${page.title}: ${name}`) : label);
  });
  return element("ul", {}, ...items);
}

async function importWork(offered, say, update) {
  const { pages } = await loadContents();
  const replies = await tour(pages.map(({ path }) => path), offered, say);
  // Work on a chapter that this copy lacks is kept too, for the next export.
  const taken = new Set(replies.flatMap((reply) => reply.taken));
  const results = [...replies, mergeIn([...offered].filter(([label]) => !taken.has(label)))];
  const [changed, differing] = ["changed", "differing"].map((field) => [...new Set(results.flatMap((result) => result[field]))]);
  await update(progressIn(replies));
  if (!changed.length) return say("All the work in that file is here already. Nothing was changed.");
  if (!differing.length) return say(`Imported ${pieces(changed.length)}.`);
  say(`Imported ${pieces(changed.length)}. These have two different answers, and show both:`, linksTo(differing, pages));
}

export function mountTransfer(root, update) {
  const report = element("div", { className: "report", role: "status" });
  let busy = false;

  function say(...parts) {
    report.classList.remove("failed");
    report.replaceChildren(...parts);
  }

  async function attempt(job, wording) {
    if (busy) return;
    busy = true;
    try {
      await job();
    } catch (error) {
      say(wording(error.message));
      report.classList.add("failed");
    }
    busy = false;
  }

  async function take(file) {
    let offered;
    await attempt(async () => (offered = await recordsIn(file)), (reason) => `${reason}. Nothing was changed.`);
    const outcome = storageIsApart ? "Nothing was lost, and it is safe to import the file again." : "Nothing was changed.";
    if (offered) await attempt(() => importWork(offered, say, update), (reason) => `The import stopped, because ${reason}. ${outcome}`);
  }

  const picker = element("input", { type: "file", hidden: true });
  picker.onchange = () => {
    const [file] = picker.files;
    // Otherwise choosing the same file again would do nothing.
    picker.value = "";
    if (file) take(file);
  };
  const give = () => attempt(() => exportWork(say, update), (reason) => `Nothing was exported, because ${reason}.`);
  const buttons = element("div", { className: "buttons" }, button("Export my work", give, "primary"), button("Import a file", () => picker.click()), picker);
  root.replaceChildren(...(storageIsApart ? [element("p", {}, APART)] : []), buttons, report);
}
