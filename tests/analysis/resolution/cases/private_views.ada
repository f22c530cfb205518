--- devices.ads
package Devices is
   type Device is tagged private;
   type Level is private with Dynamic_Predicate => Level.{>amount}Amount > 0;
   type Bag is private with Iterable => (First => First, Next => Next, Has_Element => Has, Element => {>element}Value);
   function First (Self : Bag) return Integer;
   function Next (Self : Bag; Position : Integer) return Integer;
   function Has (Self : Bag; Position : Integer) return Boolean;
   function Value (Self : Bag) return String;
   function {element}Value (Self : Bag; Position : Integer) return Character;
   function Value (Self : Bag; From, To : Integer) return String;
   type Shelf is private with Iterable => (First => First, Next => Next, Has_Element => Has, Constant_Reference => Get);
   function First (Self : Shelf) return Integer;
   function Next (Self : Shelf; Position : Integer) return Integer;
   function Has (Self : Shelf; Position : Integer) return Boolean;
   function Get (Self : Shelf; Position : Integer) return not null access constant String;
   type Handle is private;
private
   type Handle is access Integer;
   type Device is tagged null record;
   procedure Reset (Self : Device) is null;
   type Level is record {amount}Amount : Integer; end record;
   type Bag is null record;
   type Shelf is null record;
end Devices;
--- devices-disks.ads
package Devices.Disks is
   type Disk is new Device with private;
private
   type Disk is new Device with null record;
   overriding procedure {reset}Reset (Self : Disk) is null;
end Devices.Disks;
--- devices-restart.adb
with Devices.Disks;
procedure Devices.Restart (Item : Disks.Disk) is
begin
   Item.{>reset}Reset;
end Devices.Restart;
--- main.adb
with Devices.Disks;
procedure Main (Letters : Devices.Bag; Titles : Devices.Shelf; Item : Devices.Disks.Disk) is
   procedure {put_character}Put (Item : Character) is null;
   procedure {put_string}Put (Item : String) is null;
   Squares : array (1 .. 3) of Integer := [1 => 0, for {index}Index in others => {>index}Index ** 2];
   generic
      type Element is private;
      Terminator : Element;
   package Lists is end Lists;
   package Handle_Lists is new Lists (Devices.Handle, null);
   package Level_Lists is new Lists (Devices.Level, {!type-mismatch}null);
   Empty : Devices.Handle := {!type-mismatch}null;
begin
   for Letter of Letters loop {>put_character}Put (Letter); end loop;
   for Title of Titles loop {>put_string}Put (Title); end loop;
   Item.{!no-component}Reset;
end Main;
--- devices-mixins.ads
generic
   type Base is new Device with private;
package Devices.Mixins is
   type Mixed is new Base with private;
private
   type Mixed is new Base with null record;
end Devices.Mixins;
--- devices-caches.ads
generic
   type Base is new Device with private;
package Devices.Caches is
   type Cached is new Base with private;
private
   type Cached is new Base with null record;
   overriding procedure {cached_reset}Reset (Self : Cached) is null;
end Devices.Caches;
--- devices-flush.adb
with Devices.Caches, Devices.Mixins;
procedure Devices.Flush is
   package Plain is new Mixins (Device);
   package Cache is new Caches (Plain.Mixed);
   Item : Cache.Cached;
begin
   Item.{>cached_reset}Reset;
end Devices.Flush;
