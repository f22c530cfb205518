--- tools.ads
package {tools}Tools is
   {root_limit}Limit : constant := 1;
end Tools;
--- shop.ads
limited with Shop.Tills;
package {shop}Shop is
   type Till_Access is access all Tills.{>till}Till;
   {open}Open : Boolean := True;
   procedure {run}Run ({run_days}Days : Integer);
private
   {takings}Takings : Integer := 0;
end Shop;
--- shop.adb
with Shop.Tills;
package body {>shop}Shop is
   Current : Till_Access;
   procedure {>run}Run ({>run_days}Days : Integer) is separate;
   Later : Integer := Current.{>cash}Cash;
end Shop;
--- shop-run.adb
with Shop.Safe;
separate ({>shop}Shop)
procedure {>run}Run (Days : Integer) is
   {local}Local : Integer := Safe.{>gold}Gold + {>run_days}Days;
   procedure Close is separate;
begin
   Local := {!undeclared}Later;
end Run;
--- shop-run-close.adb
separate (Shop.{>run}Run)
procedure Close is
begin
   {>local}Local := {>takings}Takings + Safe.{>gold}Gold;
end Close;
--- shop-tills.ads
private with Shop.Safe;
package {>shop}Shop.Tills is
   type {till}Till is record
      {cash}Cash : Integer;
      Ready : Boolean := {>open}Open;
   end record;
   Peek : Integer := {!undeclared}Takings;
   Steal : Integer := {!undeclared}Safe.Gold;
private
   Sum : Integer := {>takings}Takings + Safe.{>gold}Gold;
end Shop.Tills;
--- shop-safe.ads
private package Shop.Safe is
   {gold}Gold : Integer := {>takings}Takings;
end Shop.Safe;
--- shop-tools.ads
with Tools; use {>tools}Tools;
package Shop.Tools is
   Size : constant := {>root_limit}Limit + Standard.{>tools}Tools.Limit;
end Shop.Tools;
--- store.ads
with Shop;
package {store}Store renames Shop;
--- main.adb
with {>store}Store;
with {!missing-unit}Nowhere;
use {!undeclared}Ada.Text_IO;
with Ada.Text_IO;
procedure Main is
   package Numbers is new Ada.Text_IO.Integer_IO (Integer);
begin
   Store.{>open}Open := Nowhere.Flag;
   Numbers.Put (Item => 1, Width => 0);
   Store.{!undeclared}Takings := 1;
end Main;
