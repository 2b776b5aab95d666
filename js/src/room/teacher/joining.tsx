// How students join, and the buttons beside that.
import { isOurPage } from "../../host";
import { Button, Switch } from "../../parts";
import { tr } from "../../words";
import { keepsKeys, setKeepsKeys } from "../identity";
import { Invitation } from "./invitation";
import { FileButton, type Go, openPage, type Props } from "./shared";

export function Joining({ link, view, go }: Props & { go: Go }) {
  const { invitation } = view;
  const open = (screen: "teacher" | "projector") => openPage(link, { action: "link", screen });
  return (
    <div class="joining">
      <Invitation view={invitation}>
        <small class={invitation.shared ? "" : "unshared"}>{invitation.exposure}</small>
        {invitation.others.length > 0 && (
          <div class="row">
            <small>{tr("If phones cannot connect, try another address:")}</small>
            {invitation.others.map((address) => (
              <Button key={address} onClick={() => link.ask({ action: "network", address })}>
                {address}
              </Button>
            ))}
          </div>
        )}
        <details>
          <summary>{tr("The link, and where the work is kept")}</summary>
          <p class="link">{invitation.url}</p>
          <p>{tr("Names and work are in {folder}.", { folder: view.folder })}</p>
          {isOurPage() && (
            <Switch
              label={tr("Let a bookmark open this dashboard, for anybody who uses this browser")}
              on={keepsKeys()}
              set={setKeepsKeys}
            />
          )}
        </details>
      </Invitation>
      <div class="openers">
        {!invitation.shared && (
          <Button class="primary" onClick={() => link.ask({ action: "share" })}>
            {tr.as("the room", "Share")}
          </Button>
        )}
        <Button class={invitation.shared ? "primary" : ""} onClick={() => open("projector")}>
          {tr("Projector view")}
        </Button>
        {!isOurPage() && <Button onClick={() => open("teacher")}>{tr("Open as a page")}</Button>}
        <FileButton link={link} command={{ action: "gradebook" }}>
          {tr("Download for the gradebook")}
        </FileButton>
        <Button onClick={() => go({ what: "homework" })}>{tr("Homework…")}</Button>
        <Button onClick={() => go({ what: "files" })}>{tr("Other downloads…")}</Button>
        {view.lesson && (
          <FileButton link={link} command={{ action: "notes" }}>
            {tr("Notes and answers")}
          </FileButton>
        )}
      </div>
    </div>
  );
}
