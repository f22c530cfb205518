with Ada.Calendar;
package Calendar renames Ada.Calendar;
