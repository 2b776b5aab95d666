// Everything about the class that can be downloaded.
import { tr } from "../../words";
import { FileButton, type Props } from "./shared";

export function Files({ link }: Props) {
  const files = [
    ["marks", tr("Download marks"), tr("Every question's mark and attempts, with your comments.")],
    ["writing", tr("Download writing"), tr("Every written answer, with its mark.")],
    ["guesses", tr("Download guesses"), tr("What each student predicted.")],
    ["rolls", tr("Download rolls"), tr("Each student's count of each face.")],
    ["codes", tr("Download sign-in codes"), tr("Keep these from the class.")],
  ] as const;
  return (
    <div class="form files">
      {files.map(([action, label, about]) => (
        <div key={action} class="row">
          <FileButton link={link} command={{ action }}>
            {label}
          </FileButton>
          <small>{about}</small>
        </div>
      ))}
    </div>
  );
}
