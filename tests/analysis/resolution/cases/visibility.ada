--- left.ads
package Left is
   {l_clash}Clash : Integer := 0;
   {l_only}Only_Left : Integer := 0;
   type {metres}Metres is range 0 .. 100;
   procedure {l_put}Put ({l_item}Item : Integer);
   function {l_plus}"+" (A, B : Integer) return Integer;
end Left;
--- right.ads
package Right is
   Clash : Integer := 0;
   type Mode is ({fast}Fast, Slow);
   function {next}Next (M : Mode) return Mode;
   procedure {r_put}Put (Value : Integer);
   procedure {r_put_float}Put (Value : Float);
end Right;
--- main.adb
with Left; with Right;
procedure {main}Main is
   {outer}Count : Integer := 0;
   procedure {show_outer}Show (X : Integer; Y : Integer := 0) is null;
   procedure {show_float}Show (X : Float) is null;
   D : Left.{>metres}Metres := 1;
   Distances : array (1 .. 2) of Left.Metres := D {>}& D;
   subtype Size is Integer;
   function Measure (Size : Integer) return {!wrong-kind}Size;
begin
   {block}Inner : declare
      {before}Before : Integer := {>outer}Count;
      {inner}Count : Integer := {>main}Main.{>outer}Count;
      procedure {show_inner}Show (A : Integer; B : Integer) is null;
   begin
      {>inner}Count := {>block}Inner.{>before}Before;
      {>show_inner}Show (1, 2);
      {>show_float}Show (1.0);
      {!no-match}Show (X => 1);
      goto {>label}Done;
      <<{label}Done>> null;
   end {>block}Inner;
   {>show_outer}Show (1);
   declare
      use Left, Right;
   begin
      {>l_only}Only_Left := Left.{>l_clash}Clash {>}+ 1;
      Count := {!ambiguous}Clash;
      {>l_put}Put ({>l_item}Item => 1);
      {>r_put}Put (Value => 1);
      {>r_put_float}Put (1.0);
      {!ambiguous}Put (1);
      Count := Left.{>l_plus}"+" (1, 2);
   end;
   D := D {!undeclared}+ 1;
   D := 2 {!undeclared}* 3;
   declare
      use type Left.Metres;
      use all type Right.Mode;
      M : Right.Mode := {>next}Next ({>fast}Fast);
   begin
      D := D {>}+ 1;
   end;
   {loop}Scan : for {i}I in 1 .. 2 loop
      for I in 1 .. {>loop}Scan.{>i}I loop
         exit {>loop}Scan when I = 2;
      end loop;
   end loop {>loop}Scan;
   declare
      Count : Integer := {!undeclared}Count;
   begin
      null;
   end;
end {>main}Main;
