with System.Exception_Traces;
package GNAT.Exception_Traces renames System.Exception_Traces;
