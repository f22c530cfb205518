with GNAT.Decode_String;
with System.WCh_Con;
package GNAT.Decode_UTF8_String is new GNAT.Decode_String (System.WCh_Con.WCEM_UTF8);
