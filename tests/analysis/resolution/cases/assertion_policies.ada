--- levels.ads
pragma Assertion_Level ({silver}Silver);
pragma Assertion_Level ({gold}Gold, Depends => [{>silver}Silver, {>}Static]);
pragma Assertion_Policy ({>gold}Gold => Ignore, Debug => Disable);
package Levels is
   {variable}Gold : Integer := 0 with Ghost => {>silver}Silver;
   procedure Run with Pre => ({>gold}Gold => {>variable}Gold = 0, {>}Runtime => True);
   pragma Debug (Not_Analyzed (1));
   pragma Assert ({!undeclared}Analyzed);
private
   pragma Assertion_Policy (Post => Disable);
end Levels;
--- levels.adb
package body Levels is
   procedure Run is
      procedure Nested with Pre => {!undeclared}Analyzed, Post => Not_Analyzed;
      procedure Nested is null;
   begin
      pragma Assert ({>silver}Silver => {>variable}Gold > 0);
      declare
         pragma Check_Policy (Slow, Disable);
         pragma Assertion_Policy (Statement_Assertions => Disable);
      begin
         pragma Check (Slow, Not_Analyzed);
         pragma Check (Fast, {!undeclared}Analyzed);
         pragma Assume (Not_Analyzed);
      end;
      pragma Assume ({!undeclared}Analyzed);
   end Run;
end Levels;
--- app.ads
package App is
end App;
--- app-codec.ads
with {!missing-unit}Codec.Base; use Codec;
package App.Codec is
end App.Codec;
