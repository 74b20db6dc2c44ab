import { href, useAddress } from "../shell/address.ts";

/** Pages through a list that has no total. Each page has an address, so Back returns to the one before. */
export function Older({ next }: { next: string | null }) {
  const { screen, query } = useAddress();
  const link = (cursor: string | undefined, words: string) => (
    <a
      className="ovr-button"
      href={href([screen], { ...query, cursor })}
      onClick={(event) => event.currentTarget.closest(".ovr-screen")?.scrollTo(0, 0)}
    >
      {words}
    </a>
  );
  return (
    (next || query.cursor) && (
      <div className="ovr-pager">
        {query.cursor && link(undefined, "Newest")}
        {next && link(next, "Older")}
      </div>
    )
  );
}
