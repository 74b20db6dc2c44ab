import type { Recall } from "@overrule/core";

/** The lessons that the agent was handed for this case, and why each matched. */
export function LessonsUsed({ lessons }: { lessons: Recall["lessons"] }) {
  if (lessons.length === 0) return null;
  return (
    <section className="ovr ovr-used" aria-label="Lessons used">
      {lessons.map(({ id, title, matched }) => (
        <div key={id}>
          <span className="ovr-eyebrow">Lesson {id}</span>
          <p>{title}</p>
          <ul aria-label="Why it matched">
            {matched.map((why) => (
              <li key={why}>{why}</li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
