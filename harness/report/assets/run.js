// Starts the page of a run.

function refresh() {
  const filtered = filterFields().filter((field) => field.value !== "");
  for (const field of filterFields()) field.classList.toggle("set", filtered.includes(field));
  byId("reset").hidden = filtered.length === 0;
  const unfiltered = data.calls.length ? "No call failed." : "No call was made.";
  list.show(matchingCalls(), filtered.length ? "No call matches these filters." : unfiltered);
}

function audioNote() {
  const soundsOf = (call) => [call.phone?.recording, ...call.turns.map((turn) => turn.noisy)].filter(present);
  const audible = data.calls.filter((call) => isFailure(call) && soundsOf(call).length > 0);
  const embedded = audible.filter((call) => soundsOf(call).every(isEmbedded));
  if (data.sounds.length === 0) return "This run has no audio.";
  if (data.token) return "Every clip plays from the run folder.";
  const rest = "from the run folder, or through badline listen.";
  if (audible.length === 0) return `Clips play ${rest}`;
  if (embedded.length === audible.length) return "The audio of every failure is embedded in this file.";
  const share = `${grouped(embedded.length)} of ${counted(audible.length, "failure")}`;
  return `This file embeds the audio of ${share}, the mildest of each fault first. The rest play ${rest}`;
}

/** With no failure to show: the errors, inconclusive whole calls, or else phone calls, which are worth hearing even when they pass. */
function firstOutcomeShown() {
  if (data.calls.some(isFailure)) return "";
  if (data.calls.some((call) => call.outcome === "error")) return "error";
  if (document.querySelector(".open-questions")) return "inconclusive";
  return data.calls.some((call) => call.phone) ? "all" : "";
}

/** A link in the summary, such as an outcome or a cause, opens the calls behind it. */
function followFilterLink(event) {
  const link = event.target.closest("[data-filter]");
  if (!link) return;
  clearFilters();
  for (const [name, value] of Object.entries(JSON.parse(link.dataset.filter))) {
    const field = byId(`filter-${name}`) ?? byId(name);
    if (field) field.value = value;
  }
  refresh();
}

await loadMarks();
showLead();
buildFilters();
byId("filter-outcome").value = firstOutcomeShown();
refresh();
byId("audio-note").textContent = audioNote();
byId("filters").addEventListener("input", refresh);
byId("reset").addEventListener("click", () => {
  clearFilters();
  refresh();
  byId("search").focus();
});
byId("more").addEventListener("click", () => list.goTo(list.cards.length));
byId("export").addEventListener("click", exportMarks);
document.addEventListener("click", followFilterLink);
document.addEventListener("keydown", onKey);
document.body.dataset.ready = "true";
