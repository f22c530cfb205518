with Ada.Calendar.Formatting;
package GNAT.Calendar is
   type Day_Name is (Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday);
   subtype Hour_Number is Natural range 0 .. 23;
   subtype Minute_Number is Natural range 0 .. 59;
   subtype Second_Number is Natural range 0 .. 59;
   subtype Second_Duration is Ada.Calendar.Day_Duration range 0.0 .. 1.0;
   subtype Day_In_Year_Number is Positive range 1 .. 366;
   subtype Week_In_Year_Number is Positive range 1 .. 53;
   No_Time : constant Ada.Calendar.Time;

   function Hour (Date : Ada.Calendar.Time) return Hour_Number;
   function Minute (Date : Ada.Calendar.Time) return Minute_Number;
   function Second (Date : Ada.Calendar.Time) return Second_Number;
   function Day_In_Year (Date : Ada.Calendar.Time) return Day_In_Year_Number;
   function Week_In_Year (Date : Ada.Calendar.Time) return Week_In_Year_Number;
   function Sub_Second (Date : Ada.Calendar.Time) return Second_Duration;
   function Day_Of_Week (Date : Ada.Calendar.Time) return Day_Name;
   procedure Split
     (Date : Ada.Calendar.Time;
      Year : out Ada.Calendar.Year_Number;
      Month : out Ada.Calendar.Month_Number;
      Day : out Ada.Calendar.Day_Number;
      Hour : out Hour_Number;
      Minute : out Minute_Number;
      Second : out Second_Number;
      Sub_Second : out Second_Duration);
   function Time_Of
     (Year : Ada.Calendar.Year_Number;
      Month : Ada.Calendar.Month_Number;
      Day : Ada.Calendar.Day_Number;
      Hour : Hour_Number;
      Minute : Minute_Number;
      Second : Second_Number;
      Sub_Second : Second_Duration := 0.0) return Ada.Calendar.Time;
   procedure Split_At_Locale
     (Date : Ada.Calendar.Time;
      Year : out Ada.Calendar.Year_Number;
      Month : out Ada.Calendar.Month_Number;
      Day : out Ada.Calendar.Day_Number;
      Hour : out Hour_Number;
      Minute : out Minute_Number;
      Second : out Second_Number;
      Sub_Second : out Second_Duration);
   function Time_Of_At_Locale
     (Year : Ada.Calendar.Year_Number;
      Month : Ada.Calendar.Month_Number;
      Day : Ada.Calendar.Day_Number;
      Hour : Hour_Number;
      Minute : Minute_Number;
      Second : Second_Number;
      Sub_Second : Second_Duration := 0.0) return Ada.Calendar.Time;
   procedure Year_Week_In_Year
     (Date : Ada.Calendar.Time;
      Year : out Ada.Calendar.Year_Number;
      Week : out Week_In_Year_Number);

   type timeval is private;
   function To_Duration (T : not null access timeval) return Duration;
   function To_Timeval (D : Duration) return timeval;
private
   type timeval is null record;
   No_Time : constant Ada.Calendar.Time := Ada.Calendar.Formatting.Time_Of (1901, 1, 1);
end GNAT.Calendar;
