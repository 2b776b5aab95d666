// What a site has to say about itself: how its loading goes, and whether work is being kept.
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Art, Bar, Button, fixed, Problem } from "../parts";
import { numeric, tr } from "../words";
import type { Connection, Failure } from "./connection";

const Reload = () => <Button onClick={() => location.reload()}>{tr("Reload")}</Button>;

export function Failed({ failure }: { failure: Failure }) {
  const words = {
    disk: tr(
      "This page must come from a web server, and not from a disk. Copy its folder to a web host. To try it on this computer, run: beanwidgets site --serve",
    ),
    fetching: tr("A part of this site could not be fetched. Check the connection, and reload."),
    running: tr(
      "Python has stopped. The work that was saved is safe. Reload, and if that does not help, try a newer browser.",
    ),
  }[failure.why];
  return (
    <div class="site-notices">
      <Problem text={`${words}\n${failure.details}`.trim()} />
      {failure.why !== "disk" && <Reload />}
    </div>
  );
}

const megabytes = (bytes: number) => numeric(fixed(bytes / 1e6, 1));

/** `quiet` is for when a board or a lesson is on screen. */
export function Status({ connection, quiet }: { connection: Connection; quiet: boolean }) {
  const { loading, offLine, failure, site } = connection;
  let said: ComponentChildren = null;
  if (loading && (loading[0] < loading[1] || !loading[1])) {
    const [fetched, total] = loading;
    said = (
      <>
        {tr("Fetching Python…")}
        {total > 0 && (
          <span aria-hidden="true">
            {tr("{fetched} of {total} MB", {
              fetched: megabytes(fetched),
              total: megabytes(total),
            })}
          </span>
        )}
        <Bar value={fetched / (total || 1)} />
      </>
    );
  } else if (loading) said = tr("Starting Python. That takes a few seconds…");
  else if (!site) said = tr("Opening…");
  else if (offLine === "fetching" && !quiet) said = tr("Getting ready to work off line…");
  else if (offLine === "ready" && !quiet) {
    said = (
      <>
        <Art name="tick" />
        {tr("Ready to work off line")}
      </>
    );
  }
  return (
    <div role="status" class={said && !failure ? "site-status" : ""} data-off-line={offLine}>
      {!failure && said}
    </div>
  );
}

function notKept({ storage, platform, site }: Connection): string {
  if (platform?.isFailing) {
    return tr(
      "Your course is not answering, so it may not have your latest work. Press Download before you leave, and keep that file.",
    );
  }
  if (site?.report?.writing_left_out) {
    return tr(
      "Your marks are saved in your course, but your writing is too long for it. Press Download, and hand in that file.",
    );
  }
  // A platform keeps the work too.
  if (!storage || platform) return "";
  const why =
    storage === "full"
      ? tr("This browser's storage is full.")
      : tr("This browser does not let the site store anything.");
  const what = tr(
    "Your work is not being saved. Press Download before you leave, and keep that file.",
  );
  return `${why} ${what}`;
}

/** `download` is the button for the work on screen, if there is any. */
export function Notices(props: { connection: Connection; download: ComponentChildren }) {
  const { connection, download } = props;
  const { site, offLine, edition, platform } = connection;
  const unsaved = notKept(connection);
  const mayLoseWork = !!download && !!connection.storage && !platform;
  useLayoutEffect(() => {
    if (!mayLoseWork) return;
    const askFirst = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [mayLoseWork]);
  const alone = tr("No course has opened this lesson, so your marks are not sent anywhere.");
  return (
    <>
      {unsaved && (
        <div class="site-notices urgent">
          <Problem text={unsaved} />
          {download}
        </div>
      )}
      <div class="site-notices">
        <Problem text={site?.bad_link ?? ""} />
        <Problem text={edition.is_scorm && !platform ? alone : ""} />
      </div>
      {offLine === "outdated" && !unsaved && (
        <div class="absences" role="status">
          <p>
            {tr("There is a new edition of this site. Your work will still be here.")}
            <Reload />
          </p>
        </div>
      )}
    </>
  );
}
