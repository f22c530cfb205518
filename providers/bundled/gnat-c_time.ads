with System.C_Time;
package GNAT.C_Time renames System.C_Time;
