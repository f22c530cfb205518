with System.Float_Control;
package GNAT.Float_Control renames System.Float_Control;
