// Changes go to the server one at a time, in order, and none is dropped while it is away.
const byId = (id) => document.getElementById(id);
const unsent = [];
let isSending = false;

function status(text, isFault = false) {
  Object.assign(byId("saved"), { textContent: text, className: isFault ? "fault" : "" });
}

function send(code, change) {
  // Typing outruns the disk, so a text that still waits gives way to its next version.
  const keys = (each) => JSON.stringify([each.code, ...Object.keys(each.change),
    ...Object.keys(each.change.rulings ?? each.change.scores ?? {})]);
  if (unsent.length > 1 && keys(unsent.at(-1)) === keys({ code, change })) unsent.pop();
  unsent.push({ code, change });
  flush();
}

async function flush() {
  if (isSending) return;
  isSending = true;
  let refusal = null;
  while (unsent.length) {
    if (!byId("saved").className) status("Saving…");
    const { code, change } = unsent[0];
    const body = JSON.stringify(change);
    const answer = await fetch(`grade/${code}`, { method: "POST", body }).catch(() => null);
    if (answer?.ok || answer?.status === 400) {
      if (!answer.ok) refusal = await answer.text();
      unsent.shift();
    } else {
      const why = answer ? await answer.text() : "longwof grade has stopped.";
      status(`Not saved: ${why} Trying again…`, true);
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
  isSending = false;
  status(refusal ? `Not saved: ${refusal}` : "Saved", Boolean(refusal));
}

addEventListener("beforeunload", (event) => unsent.length && event.preventDefault());
