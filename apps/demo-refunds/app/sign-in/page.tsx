import { signIn } from "../../desk/actions.ts";
import { STAFF } from "../../desk/staff.ts";

export default function SignIn() {
  return (
    <main className="sign-in">
      <h1>Refunds desk</h1>
      <p className="muted">
        <strong>This is a demo’s sign-in.</strong> There are no passwords, and all people, customers and orders are
        fictional.
      </p>
      {STAFF.map(({ id, name, job, may }) => (
        <form key={id} action={signIn.bind(null, id)}>
          <button type="submit">
            <strong>
              {name}, {job}
            </strong>
            <span className="muted">{may}</span>
          </button>
        </form>
      ))}
    </main>
  );
}
