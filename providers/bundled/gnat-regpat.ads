with System.Regpat;
package GNAT.Regpat renames System.Regpat;
