// A student's screen: a bar, and under it the lesson, the tables or a game.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Dialog } from "../dialog";
import { LanguageSwitch } from "../language";
import { Bunting } from "../lesson/sign-in";
import type { Link } from "../link";
import { Inner } from "../page/inner";
import { Art, Button } from "../parts";
import { recall, remember } from "../remembered";
import { tr } from "../words";
import type { Connection } from "./connection";
import { Lobby } from "./lobby";
import { RoomScreen } from "./screen";
import { AtTheTable, Waiting } from "./table";
import type { PreviewView, StudentView } from "./types";

const tabNames = () => ({
  lesson: tr("Lesson"),
  practice: tr("Practice"),
  games: tr.as("a tab", "Games"),
  workshop: tr("Workshop"),
  test: tr("Tests"),
});

export function Preview({ connection, view }: { connection: Connection; view: PreviewView }) {
  return (
    <div class="desk">
      <nav class="room-bar" aria-label={tr("The room")}>
        {view.class_name && <b class="class-name label">{view.class_name}</b>}
        <span class="preview-note">{tr("This is a preview. Nothing in it is saved.")}</span>
        <LanguageSwitch link={connection.link} />
      </nav>
      <Inner connection={connection} to={view.inner} Screen={RoomScreen} />
    </div>
  );
}

function Comments({ link, comments }: { link: Link; comments: StudentView["comments"] }) {
  if (comments.length === 0) return null;
  return (
    <div class="from-the-teacher unread" role="status">
      <b>{tr("From your teacher")}</b>
      {comments.map(([about, text]) => (
        <p key={about}>
          <small>{about}:</small> {text}
        </p>
      ))}
      <Button onClick={() => link.ask({ action: "read_comments", count: comments.length })}>
        {tr("I have read it")}
      </Button>
    </div>
  );
}

function Place({
  connection,
  view,
}: {
  connection: Connection;
  view: StudentView;
}): ComponentChildren {
  const { link } = connection;
  if (view.inner)
    return <Inner key={view.inner} connection={connection} to={view.inner} Screen={RoomScreen} />;
  if (view.table) return <Waiting link={link} table={view.table} />;
  if (view.place === "games") return <Lobby link={link} waiting={view.waiting} />;
  return (
    <div class="screen entrance">
      <h1>
        {view.place === "outside"
          ? tr("Hello, {name}. Wait for your teacher to let you in.", { name: view.name })
          : tr("You are in, {name}. Wait for your teacher to start.", { name: view.name })}
      </h1>
    </div>
  );
}

function IsItYou({
  connection,
  name,
  yes,
}: {
  connection: Connection;
  name: string;
  yes: () => void;
}) {
  return (
    <>
      <b>{tr("Are you {name}?", { name })}</b>
      <span class="row">
        <Button onClick={yes}>{tr("Yes")}</Button>
        <Button class="primary" onClick={() => connection.leave()}>
          {tr("No: next student")}
        </Button>
      </span>
    </>
  );
}

/** Their code, until they say that they have it. */
function CodeToCopy({ connection, code }: { connection: Connection; code: string }) {
  // Only its end is kept, so that the next child cannot read the code from the browser.
  const [noted, ending] = [`${connection.identity.room} noted`, code.slice(-3)];
  if (recall(noted) === ending) return null;
  return (
    <p>
      <span>{tr("Copy down your sign-in code. It brings back your work on any device.")}</span>
      <b class="code">{code}</b>
      <Button class="primary" onClick={() => remember(noted, ending)}>
        {tr("I have copied it")}
      </Button>
    </p>
  );
}

export function StudentScreen({ connection, view }: { connection: Connection; view: StudentView }) {
  const { link } = connection;
  const [asking, ask] = useState<"name" | "leave" | null>(null);
  const [confirmed, setConfirmed] = useState(connection.identity.isConfirmed);
  const { table } = view;
  const close = () => ask(null);
  const leave = () => table && link.ask({ action: "leave", table: table.id }, close);
  useLayoutEffect(() => window.scrollTo(0, 0), [view.inner, view.place]);
  const confirm = () => {
    connection.identity.confirm();
    setConfirmed(true);
  };
  const question = <IsItYou connection={connection} name={view.name} yes={confirm} />;
  if (!confirmed && connection.identity.mayBeAnother) {
    return (
      <div class="screen entrance">
        <div class="door">
          <Bunting />
          {view.class_name && <b class="class-name">{view.class_name}</b>}
          {question}
        </div>
      </div>
    );
  }
  return (
    <div class="desk">
      <div inert={asking !== null}>
        <nav class="room-bar" aria-label={tr("The room")}>
          {view.class_name && <b class="class-name label">{view.class_name}</b>}
          {view.tabs.map((tab) => (
            <Button
              key={tab}
              aria-pressed={view.place === tab}
              onClick={() => link.ask({ action: "tab", tab })}
            >
              {tabNames()[tab]}
            </Button>
          ))}
          {table && table.state !== "waiting" && (
            <Button onClick={() => (table.state === "over" ? leave() : ask("leave"))}>
              {tr("Leave")}
            </Button>
          )}
          <Button
            class="pictured raise-hand"
            aria-label={tr("Ask the teacher for help")}
            aria-pressed={view.hand_up}
            onClick={() => link.ask({ action: "hand", up: !view.hand_up })}
          >
            <Art name="wild" />
            {view.hand_up ? tr("Asked") : tr("Help")}
          </Button>
          <Button class="label" title={tr("Not you?")} onClick={() => ask("name")}>
            {view.name}
          </Button>
          <LanguageSwitch link={link} />
        </nav>
        <div class="absences greeting">
          {confirmed ? (
            !table && !view.has_a_card && <CodeToCopy connection={connection} code={view.code} />
          ) : (
            <p>{question}</p>
          )}
        </div>
        {confirmed && <Comments link={link} comments={view.comments} />}
        {table && view.inner && <AtTheTable link={link} table={table} />}
        <Place connection={connection} view={view} />
      </div>
      {asking === "name" && (
        <Dialog
          light
          title={tr("You are {name}", { name: view.name })}
          close={close}
          dismiss={close}
        >
          <div class="form">
            <p>
              {tr("Your sign-in code brings back your work on any device. Keep it to yourself.")}
            </p>
            <b class="code">{view.code}</b>
            <Button class="primary" onClick={() => connection.leave()}>
              {tr("Sign out: next student")}
            </Button>
            <small>{tr("If your name is spelt wrong, ask your teacher to change it.")}</small>
          </div>
        </Dialog>
      )}
      {asking === "leave" && table && (
        <Dialog light title={tr("Leave this game?")} close={close} dismiss={close}>
          <div class="form">
            <p>{tr("You cannot come back to it. If others are playing, a bot takes your seat.")}</p>
            <Button class="primary" onClick={leave}>
              {tr("Leave the game")}
            </Button>
            <Button onClick={close}>{tr("Keep playing")}</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
