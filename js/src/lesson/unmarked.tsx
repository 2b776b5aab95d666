// A prediction, and a written explanation.

import { useState } from "preact/hooks";
import type { Link } from "../link";
import { Button } from "../parts";
import { tr } from "../words";
import { useDraft } from "./draft";
import { Options, ShortText } from "./inputs";
import type { PredictionView, WritingView } from "./types";

export interface TaskProps<V> {
  link: Link;
  step: number;
  view: V;
}

export function Prediction({ link, step, view }: TaskProps<PredictionView>) {
  const [text, setText] = useState("");
  const lock = () => link.ask({ action: "predict", step, text });
  const options = (
    <Options
      options={view.options}
      chosen={view.made || text}
      locked={!!view.made}
      choose={setText}
    />
  );
  if (view.made) {
    return (
      <>
        {view.options.length > 0 && options}
        <p class="verdict-line locked" role="status">
          {tr("Locked in:")} <b>{view.made}</b>
        </p>
      </>
    );
  }
  return (
    <>
      {view.options.length > 0 && options}
      <div class="answer">
        {view.options.length === 0 && (
          <ShortText
            label={tr("Your guess")}
            placeholder={tr("Type a number")}
            text={text}
            set={setText}
            enter={lock}
          />
        )}
        <Button class="primary" off={!text.trim()} onClick={lock}>
          {tr("Lock in my guess")}
        </Button>
      </div>
    </>
  );
}

export function Writing({ link, step, view }: TaskProps<WritingView>) {
  const draft = useDraft(link, step, view.text, true);
  const left = view.most - draft.text.length;
  return (
    <>
      <textarea
        aria-label={tr("Your explanation")}
        rows={5}
        maxLength={view.most}
        readOnly={draft.frozen}
        value={draft.text}
        onInput={(e) => draft.set(e.currentTarget.value)}
        onBlur={draft.flush}
      />
      {left < 200 && <small role="status">{tr("Characters left: {left}", { left })}</small>}
    </>
  );
}
