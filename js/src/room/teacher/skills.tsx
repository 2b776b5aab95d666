// The class's practice, skill by skill.

import { Bar } from "../../parts";
import { tr } from "../../words";
import type { DashboardView } from "../types";

export function Skills({ view }: { view: DashboardView }) {
  if (view.skills.length === 0)
    return (
      <p>
        {tr("Nobody has practised yet. Students find it under Practice, on their own screens.")}
      </p>
    );
  const names = new Map(view.students.map(({ id, name }) => [id, name]));
  return (
    <div class="class-skills">
      {view.skills.map(({ name, students, mastered, struggling }) => (
        <details key={name} class="mastery">
          <summary>
            <b>{name}:</b>{" "}
            {tr("Mastered by {mastered} of the {tried} who have tried it.", {
              mastered,
              tried: students.length,
            })}{" "}
            {struggling && tr("Needs work: {struggling}.", { struggling })}
          </summary>
          <ul>
            {students.map(([id, known, record]) => (
              <li key={id}>
                <span>{names.get(id)}</span>
                <Bar value={known} />
                <small>{record}</small>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </div>
  );
}
