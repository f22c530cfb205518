--- keys.ads
package {keys}Keys is
   type {table}Table is null record;
   type Color is ({red}Red, Green);
   function {item}Item (Self : Table) return Integer;
   function {parent_hash}Hash (Self : Table) return Boolean;
   procedure {put}Put (Value : Integer);
   type Root is tagged private;
   function {reason}Reason (Self : Root) return Integer;
private
   type Root is tagged record {component}Reason : Integer; end record;
end Keys;
--- keys-hash.ads
function {child_hash}Keys.Hash (Self : Table) return Integer;
pragma Inline (Keys.{>child_hash}Hash);
--- keys-extensions.ads
package {extensions}Keys.Extensions is
   type Child is new Root with private;
   {value}Value : Child;
private
   type Child is new Root with null record;
   Inside : Integer := Value.{>component}Reason;
end Keys.Extensions;
--- keys-clients.ads
with Keys.Extensions;
private package Keys.Clients is
   Outside : Integer := Extensions.Value.{>reason}Reason;
end Keys.Clients;
--- alias.ads
with Keys;
package Alias renames Keys;
--- themes.ads
package Themes is
   package Red is end Red;
   generic procedure Put;
end Themes;
--- queues.ads
with Keys;
generic
   type {formal}Item is private;
package Queues is
   type Holder is record
      Keys : access {>keys}Keys.{>table}Table;
   end record;
   procedure Push (Value : Item);
private
   type Position is new Keys.Table;
end Queues;
--- queues.adb
package body Queues is
   procedure Push (Value : {>formal}Item) is null;
end Queues;
--- main.adb
with Alias.{>extensions}Extensions;
with Keys.Hash; use Keys;
with Themes; use Themes;
procedure Main (Data : Table) is
   type Alert is (Red, Amber);
   procedure Put (Value : Boolean) is null;
   Shade : Color := {>red}Red;
   Flag : Boolean := Keys.{>parent_hash}Hash (Data);
   Code : Integer := Keys.{>child_hash}Hash (Data);
   Copy : Alias.Extensions.Child := Keys.Extensions.{>value}Value;
begin
   {>put}Put (1);
end Main;
--- implicit.ads
pragma Extensions_Allowed (All_Extensions);
use {>keys}Keys;
package Implicit is
   Data : {>table}Table;
end Implicit;
--- strict.ads
use {!undeclared}Keys;
package Strict is
end Strict;
--- system-extra.ads
package System.Extra is
   type {word}Word is mod 2 ** 16;
end System.Extra;
--- extended.ads
pragma Extend_System (Extra);
with System;
package Extended is
   Value : System.{>word}Word;
end Extended;
--- instance_actuals.adb
procedure Instance_Actuals is
   package {outer_values}Values is type {outer_value}Value is null record; end Values;
   {outer_size}Size : constant := 1;
   package {outer_tools}Tools is generic package Empty is end Empty; end Tools;
   generic type T is private; N : Integer; package Holder is end Holder;
begin
   declare
      package Values is new Holder ({>outer_values}Values.{>outer_value}Value, 0);
      package Size is new Holder (Integer, {>outer_size}Size + 1);
      package Tools is new {>outer_tools}Tools.Empty;
   begin null; end;
   declare
      package Holder is new {!undeclared}Holder (Integer, 0);
   begin null; end;
end Instance_Actuals;
--- tokens.ads
generic type {token_id}Token_Id is private; package Tokens is end Tokens;
--- grammars.ads
with Tokens;
generic with package Token is new Tokens (<>); package Grammars is end Grammars;
--- grammars-parsers.ads
generic package Grammars.Parsers is end Grammars.Parsers;
--- exposed_formals.ads
with Tokens, Grammars.Parsers;
package Exposed_Formals is
   package Used is new Tokens (Integer);
   package Unused is new Tokens (Integer);
   package Grammar is new Grammars (Used);
   package Parser is new Grammar.Parsers;
   A : Used.{>token_id}Token_Id;
   B : Unused.{!undeclared}Token_Id;
end Exposed_Formals;
--- bus.ads
package Bus is package Drivers is end Drivers; end Bus;
--- missing_root.ads
with {!missing-unit}Drivers; with Bus; use Bus;
package Missing_Root is X : Drivers.Port; end Missing_Root;
--- engines.ads
package Engines is
   type Engine is tagged null record;
   procedure Start (Self : Engine; {root_speed}Speed : Integer) is null;
   package Electric is
      type Motor is new Engine with private;
   private
      type Motor is new Engine with null record;
      overriding procedure {hidden_start}Start (Self : Motor; {hidden_speed}Speed : Integer) is null;
   end Electric;
end Engines;
--- drive.adb
with Engines; use Engines.Electric;
procedure Drive (M : Motor) is
begin
   {>hidden_start}Start (M, {>root_speed}Speed => 1);
   M.{>hidden_start}Start ({>hidden_speed}Speed => 1);
end Drive;
--- meshes.ads
package Meshes is
   type {indices_type}Indices is array (1 .. 3) of Integer;
   type Mesh is tagged private;
   function {size_function}Size (M : Mesh) return Integer;
   generic type Item is private; type Delay_Type is private; package Buffer is end Buffer;
   generic type Parent is new Mesh with private;
   package Mixin is
      type Textured is new Parent with private;
   private
      type Textured is new Parent with null record;
   end Mixin;
private
   type Mesh is tagged record {size_component}Size : Integer; end record;
end Meshes;
--- meshes-buffers.ads
package Meshes.Buffers is end Meshes.Buffers;
--- meshes-buffers-indices.ads
package Meshes.Buffers.Indices is new Buffer ({>indices_type}Indices, Duration);
--- meshes-buffers-duration.ads
package Meshes.Buffers.Duration is new Buffer (Integer, Duration);
--- meshes-boxes.ads
package Meshes.Boxes is
   type Plain is new Mesh with private;
private
   type Plain is new Mesh with record {side}Side : Integer; end record;
end Meshes.Boxes;
--- meshes-boxes-painted.ads
package Meshes.Boxes.Painted is
   package Mixed is new Mixin (Plain);
   type Box is new Mixed.Textured with private;
   type Open is new Mixed.Textured with null record;
   procedure Reset (B : in out Box; O : Open'Class);
private
   type Box is new Mixed.Textured with null record;
end Meshes.Boxes.Painted;
--- meshes-boxes-painted.adb
package body Meshes.Boxes.Painted is
   procedure Reset (B : in out Box; O : Open'Class) is begin B.{>size_component}Size := B.{>side}Side + O.{>size_function}Size; end Reset;
end Meshes.Boxes.Painted;
--- comparison.ads
package Comparison is
   function Read return String;
   function {latest_read}Read return Wide_String;
   A : Boolean := "" /= {>latest_read}Read;
   B : Boolean := {!ambiguous}Read /= "";
end Comparison;
