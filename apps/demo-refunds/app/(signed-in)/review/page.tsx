import { Console } from "overrule/console";

export default function Review() {
  return (
    <main className="review">
      <Console endpoint="/api/overrule" />
    </main>
  );
}
