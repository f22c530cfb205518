with GNAT.Bounded_Buffers;
with System;
generic
   type Message (<>) is limited private;
   type Message_Reference is access all Message;
package GNAT.Bounded_Mailboxes with Preelaborate is
   package Message_Refs is new Bounded_Buffers (Message_Reference);
   type Mailbox is new Message_Refs.Bounded_Buffer;
   Default_Ceiling : constant System.Priority := System.Default_Priority;
end GNAT.Bounded_Mailboxes;
