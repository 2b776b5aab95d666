// The front end of a static site: a bar, and under it the games, a lesson, practice or the sampler.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ScreenProps } from "../app";
import { Dialog } from "../dialog";
import { LessonScreen } from "../lesson/screen";
import { saveWork } from "../lesson/working";
import { Inner } from "../page/inner";
import { Button } from "../parts";
import { GamePicker } from "../picker/picker";
import { draw } from "../widget";
import { tr } from "../words";
import { Connection } from "./connection";
import { BroughtFromElsewhere, Lessons, OpenMyWork } from "./lessons";
import { Failed, Notices, Status } from "./notices";
import type { Edition } from "./types";

function Screen(props: ScreenProps) {
  const view = props.link.get("view");
  if (view.kind === "shelf") return <GamePicker link={props.link} view={view} />;
  return <LessonScreen {...props} />;
}

function LinkToShare({ link }: { link: string }) {
  const url = `${location.origin}${location.pathname}#${link}`;
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(url).then(() => setCopied(true));
  return (
    <div class="form">
      <p>
        {link.startsWith("game=")
          ? tr(
              "Everybody who opens this link gets the same deal, from its start. It holds no names.",
            )
          : tr("This link opens what is on screen. It holds no names, and none of your work.")}
      </p>
      <input
        type="text"
        readOnly
        aria-label={tr("Link")}
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      {navigator.clipboard && (
        <Button class="primary" onClick={copy}>
          {copied ? tr("Copied") : tr("Copy the link")}
        </Button>
      )}
    </div>
  );
}

function TopBar(props: {
  connection: Connection;
  place: string;
  share: (link: string) => void;
  children: ComponentChildren;
}) {
  const { connection, place } = props;
  if (connection.platform) {
    return (
      <div class="room-bar">
        <small>
          {tr("Your marks go to your course. To hand in your writing too, press Download.")}
        </small>
        {props.children}
        <OpenMyWork connection={connection} />
      </div>
    );
  }
  const tabs = {
    games: tr.as("a tab", "Games"),
    lessons: tr("Lessons"),
    ...(connection.edition.has_practice && { practice: tr("Practice") }),
    sampler: tr("Sampler"),
  };
  const share = () => connection.link.ask({ action: "link" }, ({ link = "" }) => props.share(link));
  return (
    <nav class="room-bar" aria-label={tr("This site")}>
      {Object.entries(tabs).map(([tab, name]) => (
        <Button
          key={tab}
          aria-pressed={tab === (place === "lesson" ? "lessons" : place)}
          onClick={() => location.assign(`#${tab}`)}
        >
          {name}
        </Button>
      ))}
      {props.children}
      <Button class="share" onClick={share}>
        {tr("Link")}
      </Button>
    </nav>
  );
}

function Page({ connection }: { connection: Connection }) {
  const { site, inner, failure, wanted } = connection;
  const [shared, share] = useState<string | null>(null);
  // These two can be shown, and used, before Python has started.
  const early = /^(games|lessons)(&language=[^&]*)?$/.exec(wanted)?.[1];
  const [place, address] = site ? [site.place, site.address] : [early ?? "", early ?? ""];
  const work = inner?.kind === "lesson" || inner?.kind === "practice" ? inner : null;
  useLayoutEffect(() => window.scrollTo(0, 0), [address]);
  useLayoutEffect(() => {
    document.title = work?.title ?? "beanwidgets";
    document.documentElement.lang = connection.title.words.language;
  });
  const download = work?.student != null && (
    <Button onClick={() => saveWork(connection.link, work)}>{tr("Download")}</Button>
  );
  const isAtATitle = place === "lessons" || (inner?.kind === "shelf" && !inner.board);
  const close = () => share(null);
  return (
    <div class="desk site">
      {failure && <Failed failure={failure} />}
      <div inert={shared !== null || failure !== null}>
        <TopBar connection={connection} place={place} share={share}>
          <Status connection={connection} quiet={!isAtATitle && work?.student !== null} />
        </TopBar>
        <Notices connection={connection} download={download} />
        {work && work.student == null && <BroughtFromElsewhere connection={connection} />}
        {address === "lessons" && <Lessons connection={connection} />}
        {address && address !== "lessons" && (
          <Inner key={address} connection={connection} to={address} Screen={Screen} />
        )}
      </div>
      {shared !== null && (
        <Dialog light title={tr("A link to share")} close={close} dismiss={close}>
          <LinkToShare link={shared} />
        </Dialog>
      )}
    </div>
  );
}

const edition: Edition = JSON.parse(
  document.getElementById("beanwidgets-edition")?.textContent ?? "",
);
if (location.protocol !== "file:" && !edition.is_scorm) {
  const manifest = { rel: "manifest", href: edition.files.manifest?.path };
  document.head.append(Object.assign(document.createElement("link"), manifest));
}
document.getElementById("not-started")?.remove();
const connection = new Connection(edition);
const main = document.querySelector("main") as HTMLElement;
draw(main, connection.link, true, () => <Page connection={connection} />);
