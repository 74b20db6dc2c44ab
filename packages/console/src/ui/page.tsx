import type { ReactNode } from "react";

/** A screen's frame: its title, a line on what it is for, and its main actions. */
export function Page({
  title,
  about,
  actions,
  children,
}: {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="ovr-page" aria-label={title}>
      <header className="ovr-heading">
        <div>
          <h2>{title}</h2>
          {about && <p className="ovr-muted">{about}</p>}
        </div>
        {actions && <div className="ovr-actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
