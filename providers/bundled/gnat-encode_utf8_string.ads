with GNAT.Encode_String;
with System.WCh_Con;
package GNAT.Encode_UTF8_String is new GNAT.Encode_String (System.WCh_Con.WCEM_UTF8);
