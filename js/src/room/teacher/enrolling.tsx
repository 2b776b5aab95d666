// Adding a class list, and letting new names in.
import { useState } from "preact/hooks";
import { asBase64 } from "../../host";
import { Button, Problem } from "../../parts";
import type { Reply } from "../../types";
import { tr } from "../../words";
import { FileButton, type Props } from "./shared";

/** As MAX_BYTES in gradebook/class_list.py. */
const MAX_BYTES = 1_000_000;

export function Enrolling({ link }: Props) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const [outcome, setOutcome] = useState("");
  const done = ({ notice = "" }: Reply) => {
    link.dismiss();
    setOutcome(notice);
  };
  if (outcome) {
    return (
      <div class="form">
        <p role="status">{outcome}</p>
        <FileButton primary link={link} command={{ action: "cards" }}>
          {tr("Print their sign-in cards")}
        </FileButton>
      </div>
    );
  }
  const upload = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    const tooLong = tr("{file} is too long for a class list. Give one class at a time.", {
      file: file.name,
    });
    setProblem(file.size > MAX_BYTES ? tooLong : "");
    if (file.size > MAX_BYTES) return;
    try {
      link.ask({ action: "enrol_file", file: file.name, data: await asBase64(file) }, done);
    } catch {
      setProblem(tr("{file} could not be opened. Choose it again.", { file: file.name }));
    }
    input.value = ""; // So that the same file can be chosen again, once it has been mended.
  };
  return (
    <div class="form">
      <label class="upload">
        <b>{tr("Upload the grades export of Canvas, Moodle or Google Classroom")}</b>
        <input type="file" onChange={(e) => upload(e.currentTarget)} />
      </label>
      <small>{tr("CSV or Excel. Only the columns that say who each student is are kept.")}</small>
      <Problem text={problem} />
      <b>{tr("Or paste names, one on each line")}</b>
      <textarea
        aria-label={tr("Or paste names, one on each line")}
        rows={6}
        value={text}
        onInput={(e) => setText(e.currentTarget.value)}
      />
      <Button
        class="primary"
        off={!text.trim()}
        onClick={() => link.ask({ action: "enrol_text", text }, done)}
      >
        {tr("Add these names")}
      </Button>
      <small>
        {tr(
          "Students then sign in with the code on their card, and nobody types a name. Adding the list again adds only newcomers.",
        )}
      </small>
    </div>
  );
}

export function AwaitingApproval({ link, view }: Props) {
  if (view.awaiting.length === 0) return null;
  const approve = (students: number[]) => link.tell({ action: "approve", students });
  return (
    <section class="awaiting">
      <div class="row">
        <b role="status">{tr("Waiting to be let in: {count}", { count: view.awaiting.length })}</b>
        {view.awaiting.length > 1 && (
          <Button onClick={() => approve(view.awaiting.map(([id]) => id))}>
            {tr("Let them all in")}
          </Button>
        )}
      </div>
      {view.awaiting.map(([id, name]) => (
        <div key={id} class="row">
          <Button class="primary" onClick={() => approve([id])}>
            {tr("Let in {name}", { name })}
          </Button>
          <Button
            aria-label={tr("Turn away {name}", { name })}
            onClick={() => link.tell({ action: "turn_away", students: [id] })}
          >
            {tr("Turn away")}
          </Button>
        </div>
      ))}
    </section>
  );
}
