import { expect, it } from "vitest";
import { isUnexplainedName, isUnexplainedPostcode } from "./field-purpose.ts";

it.each([
  ["ticket.x", "Okonjo"],
  ["ticket.custom_field_7", "okonjo"],
  ["ticket.lead", "Wrzesniak"],
  ["claim.handler", "OKONJO"],
  ["auftrag.Sachbearbeiter", "Brzezick"],
  ["order.host", "田中"],
  ["order.担当", "王小明"],
  ["order.c3", "김민준"],
  ["visit.coach", "محمد"],
])("takes %s: %s for a name", (path, value) => {
  expect(isUnexplainedName(path, value)).toBe(true);
});

it.each([
  ["order.x", "delivered"],
  ["order.x", "Small Business"],
  ["flight.leg", "JFK"],
  ["order.wallet", "PayPal"],
  ["order.vendor", "Globex"],
  ["order.items[].options.fit", "Slimline"],
  ["order.status.value", "Storniert"],
  ["order.billing", "autorenew"],
  ["auftrag.Lieferstatus", "Geliefert"],
  ["pedido.estado", "entregado"],
  ["pedido.metodo_de_pago", "Transferencia"],
  ["order.status", "已发货"],
  ["订单.订单状态", "已发货"],
  ["order.배송상태", "배송중"],
])("keeps %s: %s", (path, value) => {
  expect(isUnexplainedName(path, value)).toBe(false);
});

it("takes a number for a postcode only where its key gives it no other meaning", () => {
  const taken = (pairs) => pairs.filter(([path, value]) => isUnexplainedPostcode(path, value));
  const postcodes = [
    ["user.z", 94107],
    ["user.field_3", 10115],
    ["cliente.cp", 28013],
    ["cliente.cap", 20121],
    ["user.pincode", 560001],
  ];
  expect(taken(postcodes)).toEqual(postcodes);
  const others = [
    ["order.amt", 94107],
    ["auftrag.betrag", 94107],
    ["car.km", 94107],
    ["order.total.value", 94107],
    ["plan.cap", 25000],
    ["user.z", 41],
  ];
  expect(taken(others)).toEqual([]);
});
