with System;
generic
   type Element is private;
package GNAT.Bounded_Buffers with Pure is
   type Content is array (Positive range <>) of Element;
   Default_Ceiling : constant System.Priority := System.Default_Priority;

   protected type Bounded_Buffer (Capacity : Positive; Ceiling : System.Priority) is
      entry Insert (Item : Element);
      entry Remove (Item : out Element);
      function Empty return Boolean;
      function Full return Boolean;
      function Extent return Natural;
   end Bounded_Buffer;
end GNAT.Bounded_Buffers;
